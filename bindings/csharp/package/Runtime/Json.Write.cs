#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Tablecast
{
    internal static partial class Json
    {
        /// <summary>No value nests deeper than this, unless it holds itself.</summary>
        internal const int MaxDepth = 100;

        /// <summary>Writes text, a number, a boolean, an enum's name, or a list or a dictionary of those.</summary>
        internal static string Write(object? value, int depth = 0)
        {
            string Entry(object name, object? part) => Quote(name.ToString() ?? "") + ":" + Write(part, depth + 1);
            string Object(IEnumerable<string> entries) => "{" + string.Join(",", entries) + "}";
            return value switch
            {
                _ when depth > MaxDepth => throw new ArgumentException("a value holds itself, or nests too deeply"),
                null => "null",
                bool truth => truth ? "true" : "false",
                string or char or Enum => Quote(value.ToString() ?? ""),
                _ when IsScalar(value) => WriteNumber((IFormattable)value),
                IDictionary map => Object(map.Keys.Cast<object>().Select(name => Entry(name, map[name]))),
                IEnumerable<KeyValuePair<string, object?>> map => Object(map.Select(it => Entry(it.Key, it.Value))),
                IEnumerable list => $"[{string.Join(",", list.Cast<object>().Select(it => Write(it, depth + 1)))}]",
                _ => throw new ArgumentException(
                    $"a value must be text, a number, a boolean, a list or a dictionary, not {value.GetType().Name}"),
            };
        }

        /// <summary>Whether a value is text, a number, a boolean or an enum.</summary>
        internal static bool IsScalar(object value) =>
            value is string || Type.GetTypeCode(value.GetType()) is >= TypeCode.Boolean and <= TypeCode.Decimal;

        private static string WriteNumber(IFormattable number)
        {
            // A float is written as itself. Widened to a double, 0.1f would print as 0.10000000149011612.
            var isFloat = number is float || number is double;
            if (isFloat && (double.IsNaN(Number(number)) || double.IsInfinity(Number(number))))
            {
                throw new ArgumentException($"a number cannot be {number}");
            }
            return number.ToString(isFloat ? "R" : null, CultureInfo.InvariantCulture);
        }

        private static string Quote(string text)
        {
            var quoted = new StringBuilder("\"");
            foreach (var next in text)
            {
                var isSpecial = next < ' ' || next == '"' || next == '\\';
                _ = isSpecial ? quoted.Append($"\\u{(int)next:x4}") : quoted.Append(next);
            }
            return quoted.Append('"').ToString();
        }
    }
}
