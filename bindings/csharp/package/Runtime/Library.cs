#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using static Tablecast.Native;

namespace Tablecast
{
    /// <summary>An immutable set of tables: yours and the built-in ones. Threads can share it.</summary>
    public sealed class Library : IDisposable
    {
        /// <summary>Makes a library that has only the built-in tables.</summary>
        public Library(LibraryOptions? options = null) : this(options, builder => { }) { }

        /// <summary>Reads texts by file name. A name's extension tells the format.</summary>
        public Library(IEnumerable<KeyValuePair<string, string>> files, LibraryOptions? options = null)
            : this(files.Select(Encode), options) { }

        /// <summary>Reads bytes by file name, in any format or encoding.</summary>
        public Library(IEnumerable<KeyValuePair<string, byte[]>> files, LibraryOptions? options = null)
            : this(options, builder =>
            {
                foreach (var file in files)
                {
                    var length = (UIntPtr)file.Value.Length;
                    Native.Check(tablecast_builder_add(builder, Utf8(file.Key), file.Value, length));
                }
            })
        { }

        private Library(LibraryOptions? options, Action<BuilderHandle> addFiles)
        {
            options ??= new LibraryOptions();
            using var builder = Native.Check(tablecast_builder_new(options.ToJson()));
            addFiles(builder);
            foreach (var token in options.Tokens)
            {
                var userData = Callbacks.TokenUserData(Tokens.Count);
                Native.Check(tablecast_builder_add_token(builder, Utf8(token.Key), Callbacks.EntryPoint, userData));
                Tokens.Add(token.Value);
            }
            Handle = Native.Check(tablecast_builder_build(builder));
        }

        /// <summary>The problems found while loading. The tables that did load still work.</summary>
        public IReadOnlyList<Diagnostic> Diagnostics => Json.List(Call("diagnostics"), it => new Diagnostic(it));

        internal LibraryHandle Handle { get; }

        internal List<Func<TokenCall, object>> Tokens { get; } = new List<Func<TokenCall, object>>();

        /// <summary>Reads files from disk.</summary>
        public static Library Load(params string[] paths) => Load(paths, null);

        /// <summary>Reads files from disk.</summary>
        public static Library Load(IEnumerable<string> paths, LibraryOptions? options) => new(options, builder =>
        {
            foreach (var path in paths)
            {
                Native.Check(tablecast_builder_add_file(builder, Utf8(path)));
            }
        });

        /// <summary>Returns every mistake that can be found without playing.</summary>
        public IReadOnlyList<Diagnostic> Check() => Json.List(Call("check"), it => new Diagnostic(it));

        /// <summary>Describes every table: yours in the order they were loaded, then the built-in ones.</summary>
        public IReadOnlyList<TableInfo> Tables() => Json.List(Call("tables"), it => new TableInfo(it));

        /// <summary>Returns a table's inputs, and its rows as they are written.</summary>
        public ShownTable Show(string target) => new ShownTable(Call("show", target));

        /// <summary>Returns the keys that tables refer to but that are not loaded.</summary>
        public IReadOnlyList<string> MissingKeys() => Json.List(Call("missing_keys"), Json.Text);

        /// <summary>Frees its memory without waiting for the garbage collector. Its rollers keep working.</summary>
        public void Dispose() => Handle.Dispose();

        private static KeyValuePair<string, byte[]> Encode(KeyValuePair<string, string> file) =>
            new KeyValuePair<string, byte[]>(file.Key, Encoding.UTF8.GetBytes(file.Value));

        private object? Call(string method, params object?[] arguments) =>
            Json.Parse(Take(tablecast_library_call(Handle, Utf8(method), Utf8(Json.Write(arguments)))));
    }
}
