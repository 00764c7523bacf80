#nullable enable
using System;
using System.Collections.Generic;
using static Tablecast.Native;

namespace Tablecast
{
    /// <summary>Random numbers. A roller, its tokens and its event handler draw from the same seeded stream.</summary>
    public abstract class Draws
    {
        private protected Draws() { }

        /// <summary>Returns true this percentage of the time.</summary>
        public bool Chance(double percent) => Json.Truth(Draw("chance", percent));

        /// <summary>Returns true with a chance of <paramref name="times"/> in <paramref name="outOf"/>.</summary>
        public bool ChanceIn(int times, int outOf) => Json.Truth(Draw("chance_in", times, outOf));

        /// <summary>Returns a whole number from <paramref name="min"/> to <paramref name="max"/>, inclusive.</summary>
        public int Int(int min, int max) => (int)Json.Integer(Draw("int", min, max));

        /// <summary>Returns a number from 0 up to but not including 1.</summary>
        public double Float() => Json.Number(Draw("float"));

        /// <summary>Rolls dice such as <c>3d6+2</c>, and returns the total.</summary>
        public long Dice(string dice) => Json.Integer(Draw("dice", dice));

        /// <summary>Picks an item, or returns the type's default if there is none.</summary>
        public T? Pick<T>(IReadOnlyList<T> items) => items.Count == 0 ? default : items[Int(0, items.Count - 1)];

        private protected abstract object? Draw(string method, params object?[] arguments);
    }

    /// <summary>Random numbers that can be drawn only while the callback that received them runs.</summary>
    public abstract class CallbackDraws : Draws
    {
        private IntPtr reply;

        private protected CallbackDraws() { }

        internal T During<T>(IntPtr runningReply, Func<T> callback)
        {
            reply = runningReply;
            try
            {
                return callback();
            }
            finally
            {
                // Wait for a draw on another thread, because the reply is about to be freed.
                lock (this)
                {
                    reply = IntPtr.Zero;
                }
            }
        }

        private protected override object? Draw(string method, params object?[] arguments)
        {
            lock (this)
            {
                return reply == IntPtr.Zero
                    ? throw new InvalidOperationException("this token or event is over: draw from the roller")
                    : Json.Parse(Take(tablecast_reply_draw(reply, Utf8(method), Utf8(Json.Write(arguments)))));
            }
        }
    }

    /// <summary>One use of a custom token.</summary>
    public sealed class TokenCall : CallbackDraws
    {
        internal TokenCall(IReadOnlyList<string> args) => Args = args;

        /// <summary>The token's arguments, expanded: <c>a</c> and <c>b</c> for <c>{{word:a:b}}</c>.</summary>
        public IReadOnlyList<string> Args { get; }
    }

    /// <summary>A row's event, which is handled before the row's label is expanded.</summary>
    public sealed class RowEvent : CallbackDraws
    {
        internal RowEvent(string name) => Name = name;

        /// <summary>The row's <c>$event</c>.</summary>
        public string Name { get; }

        internal string Said { get; private set; } = "";

        /// <summary>Adds text before the row's label. It is not expanded.</summary>
        public void Say(string text) => Said += text;
    }
}
