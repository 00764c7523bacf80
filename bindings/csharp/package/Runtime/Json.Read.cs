#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Tablecast
{
    /// <summary>
    /// Just enough JSON to talk to the C library, because .NET Standard 2.1 has none and Unity has no NuGet. The reader
    /// trusts the library's output. It gives null, bool, long, double, string, List and Dictionary.
    /// </summary>
    internal static partial class Json
    {
        internal static object? Parse(string json)
        {
            // The lists and objects that are open. They are not kept on the call stack, because steps nest deeply.
            var open = new Stack<List<object?>>();
            var items = new List<object?>();
            for (var at = 0; at < json.Length; at++)
            {
                var next = json[at];
                if (next == '[' || next == '{')
                {
                    open.Push(items);
                    items = new List<object?>();
                }
                else if (next == ']' || next == '}')
                {
                    open.Peek().Add(next == ']' ? items : (object)Pairs(items));
                    items = open.Pop();
                }
                else if (next != ',' && next != ':' && !char.IsWhiteSpace(next))
                {
                    items.Add(next == '"' ? ReadString(json, ref at) : ReadWord(json, ref at));
                }
            }
            return items[0];
        }

        internal static object? Get(object? json, string name) =>
            ((Dictionary<string, object?>)json!).TryGetValue(name, out var value) ? value : null;

        internal static string Text(object? json) => (string)json!;

        internal static bool Truth(object? json) => json is true;

        internal static long Integer(object? json) => Convert.ToInt64(json, CultureInfo.InvariantCulture);

        internal static double Number(object? json) => Convert.ToDouble(json, CultureInfo.InvariantCulture);

        internal static IReadOnlyList<T> List<T>(object? json, Converter<object?, T> read) =>
            ((List<object?>?)json)?.ConvertAll(read) ?? new List<T>();

        internal static IReadOnlyDictionary<string, object> Fields(object? json) =>
            (Dictionary<string, object>?)json ?? new Dictionary<string, object>();

        private static Dictionary<string, object?> Pairs(List<object?> namesAndValues)
        {
            var pairs = new Dictionary<string, object?>();
            for (var at = 0; at < namesAndValues.Count; at += 2)
            {
                pairs[Text(namesAndValues[at])] = namesAndValues[at + 1];
            }
            return pairs;
        }

        /// <summary>Leaves <paramref name="at"/> on the closing quote.</summary>
        private static string ReadString(string json, ref int at)
        {
            var text = new StringBuilder();
            while (json[++at] != '"')
            {
                if (json[at] != '\\')
                {
                    text.Append(json[at]);
                }
                else if (json[++at] == 'u')
                {
                    text.Append((char)Convert.ToUInt16(json.Substring(at + 1, 4), 16));
                    at += 4;
                }
                else
                {
                    text.Append("\"\\/\b\f\n\r\t"["\"\\/bfnrt".IndexOf(json[at])]);
                }
            }
            return text.ToString();
        }

        /// <summary>Leaves <paramref name="at"/> on the last character of a number, true, false or null.</summary>
        private static object? ReadWord(string json, ref int at)
        {
            var start = at;
            while (at + 1 < json.Length && ",]}".IndexOf(json[at + 1]) < 0)
            {
                at++;
            }
            var word = json.Substring(start, at + 1 - start).TrimEnd();
            return word switch
            {
                "null" => null,
                "true" => true,
                "false" => false,
                _ when long.TryParse(word, NumberStyles.Integer, CultureInfo.InvariantCulture, out var whole) => whole,
                _ => (object)double.Parse(word, CultureInfo.InvariantCulture),
            };
        }
    }
}
