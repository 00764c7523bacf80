#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using static Tablecast.Native;

namespace Tablecast
{
    /// <summary>
    /// The one way from the C library back into C#. It is a static method, because code that was compiled ahead of time
    /// cannot give C a closure. The game's own functions stay on this side, where the garbage collector sees them.
    /// </summary>
    internal static class Callbacks
    {
        // The constants of tablecast.h. Each is also the user data of its callback.
        internal const int OnEvent = 1, Has = 2, Attribute = 3, Contents = 4, IsA = 5;

        /// <summary>It is kept in a field so that it is never collected.</summary>
        internal static readonly Callback EntryPoint = Enter;

        [ThreadStatic]
        private static Roller? current;

        [ThreadStatic]
        private static ExceptionDispatchInfo? thrown;

        /// <summary>A token's user data is negative, and holds its index in the library.</summary>
        internal static IntPtr TokenUserData(int index) => (IntPtr)~index;

        /// <summary>Makes a call that may run a roller's callbacks, and throws again what one of them threw.</summary>
        internal static string During(Roller roller, Func<IntPtr> call)
        {
            var (outerRoller, outerThrown) = (current, thrown);
            (current, thrown) = (roller, null);
            try
            {
                var response = call();
                thrown?.Throw();
                return Take(response);
            }
            finally
            {
                (current, thrown) = (outerRoller, outerThrown);
            }
        }

        [MonoPInvokeCallback(typeof(Callback))]
        private static void Enter(IntPtr userData, IntPtr arguments, UIntPtr count, IntPtr reply)
        {
            try
            {
                var texts = new string[(int)count];
                for (var at = 0; at < texts.Length; at++)
                {
                    texts[at] = Borrow(Marshal.ReadIntPtr(arguments, at * IntPtr.Size));
                }
                tablecast_reply_json(reply, Utf8(Json.Write(Run(current!, (int)userData, texts, reply))));
            }
            catch (Exception exception)
            {
                // An exception must not pass through the C library.
                thrown ??= ExceptionDispatchInfo.Capture(exception);
                tablecast_reply_error(reply, Utf8("it threw an exception"));
            }
        }

        private static object? Run(Roller roller, int kind, string[] arguments, IntPtr reply)
        {
            switch (kind)
            {
                case OnEvent:
                    var rowEvent = new RowEvent(arguments[0]);
                    return rowEvent.During(reply, () =>
                    {
                        roller.OnEvent?.Invoke(rowEvent);
                        return rowEvent.Said;
                    });
                case Has:
                    return roller.World?.Has(arguments[0]);
                case Attribute:
                    return roller.World?.GetAttribute(arguments[0], arguments[1]);
                case Contents:
                    return roller.World?.GetContents(arguments[0]);
                case IsA:
                    return roller.World?.IsA(arguments[0], arguments[1]);
                default:
                    var call = new TokenCall(arguments);
                    return call.During(reply, () => roller.Library.Tokens[~kind](call));
            }
        }
    }

    /// <summary>Tells Mono and Unity's IL2CPP to compile an entry point for C. They know it by its name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }
}
