#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace Tablecast.Tests
{
    /// <summary>Runs the commands that bindings/installed/commands.py describes.</summary>
    internal static class Commands
    {
        private static int Main(string[] arguments)
        {
            if (arguments.Contains("checks"))
            {
                return Checks.Run();
            }
            Console.InputEncoding = Console.OutputEncoding = new UTF8Encoding(false);
            var roller = new Roller(new Library());
            while (Console.ReadLine()?.Split('\t') is string[] fields)
            {
                roller = Run(roller, fields[0], fields.Skip(1).ToArray());
            }
            return 0;
        }

        private static Roller Run(Roller roller, string command, string[] fields)
        {
            switch (command)
            {
                case "load":
                    roller.Library = Library.Load(fields, new LibraryOptions { Lenient = true });
                    break;
                case "start":
                    var world = new ObjectWorld();
                    Json.Fields(Json.Parse(fields[1])).ToList().ForEach(named => world[named.Key] = named.Value);
                    return new Roller(roller.Library, fields[0]) { World = world };
                case "answer":
                    break;
                case "restore":
                    var later = new Roller(roller.Library) { World = roller.World };
                    later.Restore(fields.FirstOrDefault() ?? roller.Save());
                    return later;
                case "save":
                    Console.WriteLine(roller.Save().Replace('\n', ' '));
                    break;
                default:
                    var texts = Json.List(Json.Parse(fields[0]), Json.Text);
                    var result = Call(roller, command, texts, ToOptions(Json.Parse(fields[1])));
                    Console.WriteLine(Json.Write(ToData(result)));
                    break;
            }
            return roller;
        }

        private static object? Call(Roller roller, string method, IReadOnlyList<string> texts, RollOptions options)
        {
            var (first, second) = (texts[0], texts.ElementAtOrDefault(1));
            try
            {
                if (method == "store")
                {
                    roller.Store(first, texts[1]);
                    return null;
                }
                return method switch
                {
                    "roll" => roller.Roll(first, options),
                    "say" => roller.Say(first, options),
                    "name" => roller.Name(first, options),
                    "make" => roller.Make(first, second, options),
                    "reroll" => roller.Reroll(first, second, options),
                    "set_field" => roller.SetField(first, texts[1], texts[2], options),
                    "lock" => roller.Lock(first, second),
                    "unlock" => roller.Unlock(first, second),
                    "record" => roller.Record(first),
                    "reset" => (object)roller.Reset(first),
                    _ => throw new ArgumentException(method),
                };
            }
            catch (TablecastException failure)
            {
                var error = ToData(failure.Diagnostic);
                return new Dictionary<string, object?> { ["text"] = failure.Message, ["error"] = error };
            }
        }

        private static RollOptions ToOptions(object? json) => new RollOptions
        {
            Strict = (bool?)Json.Get(json, "strict"),
            EachColumn = (bool?)Json.Get(json, "each_column"),
            RollDice = (bool?)Json.Get(json, "roll_dice"),
            Follow = (bool?)Json.Get(json, "follow"),
            This = (string?)Json.Get(json, "this"),
            Vars = Json.Fields(Json.Get(json, "vars")).ToDictionary(it => it.Key, it => it.Value),
        };

        /// <summary>Turns a typed result back into the data that it was read from.</summary>
        private static object? ToData(object? value) => value switch
        {
            null or string or ValueType or IDictionary => value,
            IEnumerable list => list.Cast<object>().Select(ToData).ToList(),
            _ => value.GetType().GetProperties().ToDictionary(
                it => Regex.Replace(it.Name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant(),
                it => ToData(it.GetValue(value))),
        };
    }
}
