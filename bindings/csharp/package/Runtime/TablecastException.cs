#nullable enable
using System;

namespace Tablecast
{
    /// <summary>Why a call failed. Its message reads <c>swamp.json:3: cause (help)</c>.</summary>
    public sealed class TablecastException : Exception
    {
        internal TablecastException(string message, Diagnostic diagnostic) : base(message) => Diagnostic = diagnostic;

        /// <summary>The error as data, with its file, line and column.</summary>
        public Diagnostic Diagnostic { get; }

        /// <summary>The kind of problem, such as <c>unknown-table</c> or <c>limit</c>.</summary>
        public string Code => Diagnostic.Code;
    }
}
