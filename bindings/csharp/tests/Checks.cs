#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Tablecast.Tests
{
    /// <summary>What the plain-file cases do not reach: callbacks, live objects and bad input.</summary>
    internal static class Checks
    {
        private const string Tables = @"{
            ""knock"": {""table"": [{""label"": ""Who?"", ""event"": ""open""}]},
            ""cards"": {""mode"": ""deck"", ""table"": [""a"", ""b""]},
            ""deep"": [""{if n>0:{set:n:{{=n-1}}}{table:deep}}{if n=0:{{collect}}}""],
            ""trip"": [""{{ask:terrain:Forest|Swamp}}{table:missing}""]}";

        private static int failures;

        internal enum Mood { Calm, Grim }

        internal class Item
        {
            public string Name = "rope";
        }

        internal sealed class Sword : Item
        {
            public Hero? Owner;
        }

        internal sealed class Hero
        {
            public float Speed = 0.1f;
            public List<Item> Contents = new List<Item> { new Item() };
            public Dictionary<Mood, int> Days = new Dictionary<Mood, int> { [Mood.Grim] = 2 };
            public Func<string> Spell = () => throw new InvalidOperationException("called");

            public int HitPoints { get; set; } = 3;
            public Mood Mood => Mood.Grim;
            public string Secret { private get; set; } = "hidden";
            public int Broken => throw new TimeoutException();
            public IEnumerable<string> Swords => Contents.OfType<Sword>().Select(it => it.Name);

            public string Attack() => throw new InvalidOperationException("called");
        }

        internal static int Run()
        {
            CultureInfo.CurrentCulture = new CultureInfo("") { NumberFormat = { NumberDecimalSeparator = "," } };
            var options = new LibraryOptions { Limits = { ["depth"] = 500 } };
            options.Tokens["shout"] = call => call.Args[0].ToUpperInvariant();
            options.Tokens["throw"] = call => call.Dice("1d1000000");
            options.Tokens["collect"] = call =>
            {
                GC.Collect();
                return "end";
            };
            using var library = new Library(new Dictionary<string, string> { ["tables.json"] = Tables }, options);
            foreach (var check in new Action<Roller>[] { LiveObjects, TokensAndEvents, Results, BadInput, Threads })
            {
                using var roller = new Roller(library, "moon");
                check(roller);
            }
            Console.WriteLine($"{failures} failures");
            return failures;
        }

        private static void LiveObjects(Roller roller)
        {
            var hero = new Hero();
            roller.World = new ObjectWorld { ["hero"] = hero };
            hero.Contents.Add(new Sword { Name = "Bürr ⚔", Owner = hero });
            Equal("3 3 0.1 Grim 2",
                roller.SayText("{hero.hit_points} {this.HitPoints} {hero.speed} {hero.mood} {hero.days.Grim}", "hero"));
            Equal("rope and Bürr ⚔, Bürr ⚔", roller.SayText("{{=list(hero.contents.name)}}, {hero.swords}"));
            Equal("hero 3", roller.SayText("{hero.contents.2.owner} {hero.contents.2.owner.hitpoints}"));
            Equal("hero.contents.2", roller.PickChild("hero", "Sword"));
            Equal("", roller.SayText("{hero.attack}{hero.spell}{hero.spell.method}{hero.secret}{hero.get_HitPoints}"));

            var before = roller.Save();
            Throws<TimeoutException>("", () => roller.Say("{cyclic:a|b}{roll:d6}{hero.broken}"));
            hero.Speed = float.NaN;
            Throws<ArgumentException>("NaN", () => roller.Say("{hero.speed}"));
            Equal(before, roller.Save());
            roller.World = null;
            Equal("unresolved", roller.Say("{hero.mood}").Warnings[0].Code);
        }

        private static void TokensAndEvents(Roller roller)
        {
            Equal(new Roller(roller.Library, "moon").Dice("1d1000000").ToString(), roller.SayText("{{throw}}"));
            RowEvent? kept = null;
            roller.OnEvent = it => (kept = it).Say(new Roller(roller.Library).SayText($"{{{{shout:{it.Name}}}}}!"));
            Equal("OPEN! Who? X", roller.SayText("{table:knock} {{shout:x}}"));
            Throws<InvalidOperationException>("is over", () => kept?.Float());
            roller.OnEvent = it => roller.Float();
            Throws<TablecastException>("inside its own", () => roller.Roll("knock"));
            roller.OnEvent = it => roller.Dispose();
            Equal("Who?", roller.RollText("knock"));
            Throws<ObjectDisposedException>("", () => roller.Roll("knock"));
        }

        private static void Results(Roller roller)
        {
            Equal("Swamp", roller.Library.Show("trip").Inputs[0].Options[1]);
            Equal("missing", roller.Library.MissingKeys().Single());
            Equal(5L, roller.Library.Check().First(it => it.Code == "unknown-table").Line);
            Equal("knock", roller.Library.Tables()[0].Key);
            Equal("1/6", roller.Odds("2d6").Outcomes.Single(it => it.Total == 7).Chance);
            Equal("cards", roller.NextRow("cards")?.Key);
            Equal((1L, 2L), roller.CardsLeft("cards"));
            Equal(1, roller.Roll("knock", new RollOptions { Explain = true }).Steps.Count);
            roller.Store("pack", new object[] { "a\"\\\n\u0001", 2.5, true });
            Equal("a\"\\\n\u0001|2,5|True", string.Join("|", (List<object>)roller.Stored("pack")!));
            roller.ResetAll();
            Equal(0, roller.StoredNames().Count + roller.Records().Count);
            Equal("True False 4 x",
                $"{roller.Chance(100)} {roller.ChanceIn(0, 2)} {roller.Int(4, 4)} {roller.Pick(new[] { "x" })}");
            var defaults = new RollOptions { Vars = { ["a"] = 1, ["b"] = 1 } };
            var layered = new Roller(roller.Library, null, defaults);
            Equal("12", layered.Say("{get:a}{get:b}", new RollOptions { Vars = { ["b"] = 2 } }).Text);
        }

        private static void BadInput(Roller roller)
        {
            Throws<TablecastException>("did you mean `knock`?", () => roller.Roll("knok"));
            Throws<TablecastException>("missing.md", () => Library.Load("missing.md"));
            Throws<TablecastException>("bad.json:2:",
                () => new Library(new Dictionary<string, string> { ["bad.json"] = "\n[1, }" }));
            Throws<TablecastException>("state", () => roller.Restore("{"));
            Throws<ArgumentException>("NUL", () => roller.SayText("a\0b"));
            Throws<ArgumentException>("not Hero", () => roller.Store("hero", new Hero()));
            var loop = new List<object>();
            loop.Add(loop);
            Throws<ArgumentException>("holds itself", () => roller.Store("loop", loop));
        }

        private static void Threads(Roller roller)
        {
            var deep = new RollOptions { Vars = { ["n"] = 100 } };
            var threads = Enumerable.Range(0, 4).Select(_ => new Thread(() =>
            {
                for (var count = 0; count < 100; count++)
                {
                    roller.SayText("{{shout:a}}{{store:count:default(count, 0)+1}}");
                }
            })).ToList();
            void Overflow() => Throws<TablecastException>("stack", () => roller.Roll("deep", deep));
            threads.Add(new Thread(Overflow, maxStackSize: 256 << 10));
            threads.ForEach(thread => thread.Start());
            threads.ForEach(thread => thread.Join());
            Equal(400L, roller.Stored("count"));
            Equal(true, roller.Roll("deep", deep).Text.StartsWith("end", StringComparison.Ordinal));
        }

        private static void Equal(object expected, object? found, [CallerLineNumber] int line = 0)
        {
            if (!expected.Equals(found))
            {
                Console.WriteLine($"line {line}: expected `{expected}`, found `{found}`");
                Interlocked.Increment(ref failures);
            }
        }

        private static void Throws<T>(string cause, Action action, [CallerLineNumber] int line = 0) where T : Exception
        {
            try
            {
                action();
                Equal(typeof(T).Name, "no exception", line);
            }
            catch (T exception)
            {
                Equal(cause, exception.Message.Contains(cause) ? cause : exception.Message, line);
            }
        }
    }
}
