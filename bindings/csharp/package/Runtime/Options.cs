#nullable enable
using System;
using System.Collections.Generic;

namespace Tablecast
{
    /// <summary>How a library is loaded.</summary>
    public sealed class LibraryOptions
    {
        /// <summary>Custom tokens, by the word in <c>{{word:arguments}}</c>. Their text is not expanded.</summary>
        public IDictionary<string, Func<TokenCall, object>> Tokens { get; set; } =
            new Dictionary<string, Func<TokenCall, object>>();

        /// <summary>Changes depth, steps, result_size, dice, file_size or odds_work.</summary>
        public IDictionary<string, long> Limits { get; set; } = new Dictionary<string, long>();

        /// <summary>Reports a file that cannot load in <see cref="Library.Diagnostics"/> instead of throwing.</summary>
        public bool Lenient { get; set; }

        internal byte[] ToJson() =>
            Native.Utf8(Json.Write(new Dictionary<string, object> { ["lenient"] = Lenient, ["limits"] = Limits }));
    }

    /// <summary>Options for one call, or a roller's defaults. What is null is left as it was.</summary>
    public sealed class RollOptions
    {
        /// <summary>Turns warnings into errors.</summary>
        public bool? Strict { get; set; }

        /// <summary>Records the result's steps.</summary>
        public bool? Explain { get; set; }

        /// <summary>Each column gets a roll of its own.</summary>
        public bool? EachColumn { get; set; }

        /// <summary>Dice in the result's prose are rolled.</summary>
        public bool? RollDice { get; set; }

        /// <summary>What a row says to do, such as <c>Roll twice</c>, is done.</summary>
        public bool? Follow { get; set; }

        /// <summary>The object or record that <c>this</c> means.</summary>
        public string? This { get; set; }

        /// <summary>Variables, which also answer inputs. A call's lie over the roller's, name by name.</summary>
        public IDictionary<string, object> Vars { get; set; } = new Dictionary<string, object>();

        internal byte[] ToJson() => Native.Utf8(Json.Write(new Dictionary<string, object?>
        {
            ["strict"] = Strict,
            ["explain"] = Explain,
            ["each_column"] = EachColumn,
            ["roll_dice"] = RollDice,
            ["follow"] = Follow,
            ["this"] = This,
            ["vars"] = Vars,
        }));
    }
}
