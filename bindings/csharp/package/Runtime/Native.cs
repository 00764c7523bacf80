#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Tablecast
{
    /// <summary>The functions of tablecast.h. Text goes as UTF-8 bytes, which every runtime passes alike.</summary>
    internal static class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        private const string Name = "__Internal";
#else
        private const string Name = "tablecast_c";
#endif
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        [UnmanagedFunctionPointer(Cdecl)]
        internal delegate void Callback(IntPtr userData, IntPtr arguments, UIntPtr count, IntPtr reply);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern IntPtr tablecast_error_json();

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern void tablecast_string_free(IntPtr text);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern BuilderHandle tablecast_builder_new(byte[] options);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern byte tablecast_builder_add(
            BuilderHandle builder, byte[] name, byte[] bytes, UIntPtr length);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern byte tablecast_builder_add_file(BuilderHandle builder, byte[] path);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern byte tablecast_builder_add_token(
            BuilderHandle builder, byte[] word, Callback callback, IntPtr userData);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern LibraryHandle tablecast_builder_build(BuilderHandle builder);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern void tablecast_builder_free(IntPtr builder);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern IntPtr tablecast_library_call(LibraryHandle library, byte[] method, byte[] arguments);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern void tablecast_library_free(IntPtr library);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern RollerHandle tablecast_roller_new(LibraryHandle library, byte[] seed);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern void tablecast_roller_free(IntPtr roller);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern byte tablecast_set_library(RollerHandle roller, LibraryHandle library);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern byte tablecast_set_callback(
            RollerHandle roller, uint kind, Callback? callback, IntPtr userData);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern byte tablecast_set_options(RollerHandle roller, byte[]? options);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern IntPtr tablecast_roll(RollerHandle roller, byte[] target, byte[]? speaker);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern IntPtr tablecast_say(RollerHandle roller, byte[] source, byte[]? speaker);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern IntPtr tablecast_call(
            RollerHandle roller, byte[] method, byte[] arguments, byte[]? options);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern IntPtr tablecast_save(RollerHandle roller);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern byte tablecast_restore(RollerHandle roller, byte[] saved);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern void tablecast_reply_json(IntPtr reply, byte[] json);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern void tablecast_reply_error(IntPtr reply, byte[] cause);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern IntPtr tablecast_reply_draw(IntPtr reply, byte[] method, byte[] arguments);

        internal static byte[] Utf8(string text)
        {
            if ((text ?? throw new ArgumentNullException(nameof(text))).IndexOf('\0') >= 0)
            {
                throw new ArgumentException("text cannot hold a NUL character");
            }
            var bytes = new byte[Encoding.UTF8.GetByteCount(text) + 1];
            Encoding.UTF8.GetBytes(text, 0, text.Length, bytes, 0);
            return bytes;
        }

        internal static byte[]? OptionalUtf8(string? text) => text == null ? null : Utf8(text);

        internal static string Borrow(IntPtr text)
        {
            var length = 0;
            while (Marshal.ReadByte(text, length) != 0)
            {
                length++;
            }
            var bytes = new byte[length];
            Marshal.Copy(text, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }

        /// <summary>Returns the text that a call gave, and frees it. Throws if the call failed.</summary>
        internal static string Take(IntPtr text)
        {
            var copy = text == IntPtr.Zero ? throw LastFailure() : Borrow(text);
            tablecast_string_free(text);
            return copy;
        }

        /// <summary>A C bool comes back as a byte, because by default .NET would read four.</summary>
        internal static void Check(byte succeeded)
        {
            if (succeeded == 0)
            {
                throw LastFailure();
            }
        }

        internal static T Check<T>(T handle) where T : SafeHandle => handle.IsInvalid ? throw LastFailure() : handle;

        private static Exception LastFailure()
        {
            var failure = Json.Parse(Borrow(tablecast_error_json()));
            var message = Json.Text(Json.Get(failure, "text"));
            var error = Json.Get(failure, "error");
            return error == null
                ? new ArgumentException(message)
                : (Exception)new TablecastException(message, new Diagnostic(error));
        }
    }
}
