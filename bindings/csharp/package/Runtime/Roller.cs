#nullable enable
using System;
using System.Collections.Generic;
using static Tablecast.Native;

namespace Tablecast
{
    /// <summary>
    /// Rolls on a library, and holds the state of play. A call that fails changes none of that. Calls from several
    /// threads run one at a time.
    /// </summary>
    public sealed partial class Roller : Draws, IDisposable
    {
        private readonly RollerHandle handle;
        private Library library;
        private IWorld? world;

        /// <param name="library">The tables.</param>
        /// <param name="seed">It gives the same results in every language. The default is a random one.</param>
        /// <param name="defaults">The options of every call. They are copied.</param>
        public Roller(Library library, string? seed = null, RollOptions? defaults = null)
        {
            this.library = library ?? throw new ArgumentNullException(nameof(library));
            Seed = seed ?? Guid.NewGuid().ToString("N");
            handle = Check(tablecast_roller_new(library.Handle, Utf8(Seed)));
            Check(tablecast_set_options(handle, defaults?.ToJson()));
            SetCallback(Callbacks.OnEvent, true);
        }

        /// <summary>The seed that it began with, unless it has been restored.</summary>
        public string? Seed { get; private set; }

        /// <summary>Assign a new library to continue with edited tables. Lists keep their places.</summary>
        public Library Library
        {
            get => library;
            set
            {
                lock (handle)
                {
                    Check(tablecast_set_library(handle, value.Handle));
                    library = value;
                }
            }
        }

        /// <summary>The game's objects, which texts read: an <see cref="ObjectWorld"/>, or one of your own.</summary>
        public IWorld? World
        {
            get => world;
            set
            {
                world = value;
                for (var kind = Callbacks.Has; kind <= Callbacks.IsA; kind++)
                {
                    SetCallback(kind, value != null);
                }
            }
        }

        /// <summary>Handles a row's event, before the row's label is expanded.</summary>
        public Action<RowEvent>? OnEvent { get; set; }

        /// <summary>Rolls dice, or <c>KEY[:SUBTABLE][[CONDITION]][#COLUMN][@ROLL][*COUNT]</c>.</summary>
        public Outcome Roll(string target, RollOptions? options = null) => new Outcome(Call(options, "roll", target));

        /// <summary>Expands a text.</summary>
        public Outcome Say(string text, RollOptions? options = null) => new Outcome(Call(options, "say", text));

        /// <summary>Returns a name, described as <c>TYPE[:GENDER[:STYLE]]</c>, such as <c>dutch:female</c>.</summary>
        public Outcome Name(string description = "random", RollOptions? options = null) =>
            new Outcome(Call(options, "name", description));

        /// <summary>A quicker <see cref="Roll"/>, for the text alone. <c>this</c> means the speaker.</summary>
        public string RollText(string target, string? speaker = null) =>
            Invoke(() => tablecast_roll(handle, Utf8(target), OptionalUtf8(speaker)));

        /// <summary>A quicker <see cref="Say"/>, for the text alone. <c>this</c> means the speaker.</summary>
        public string SayText(string text, string? speaker = null) =>
            Invoke(() => tablecast_say(handle, Utf8(text), OptionalUtf8(speaker)));

        /// <summary>Draws the next row, without running its event. Returns null when a once list has ended.</summary>
        public RolledRow? NextRow(string target, RollOptions? options = null) =>
            Call(options, "next_row", target) is object row ? new RolledRow(row) : null;

        /// <summary>For a deck, returns how many draws are left before it reshuffles, and the total.</summary>
        public (long Left, long Total)? CardsLeft(string target) =>
            Call(null, "cards_left", target) is List<object?> cards
                ? (Json.Integer(cards[0]), Json.Integer(cards[1]))
                : null;

        /// <summary>Returns the chance of each result that could come next. It changes no state.</summary>
        public Odds Odds(string target, RollOptions? options = null) => new Odds(Call(options, "odds", target));

        /// <summary>Picks an object directly inside another, of the given type if there is one.</summary>
        public string? PickChild(string name, string? type = null) => (string?)Call(null, "pick_child", name, type);

        /// <summary>Picks a visible exit of a room.</summary>
        public string? PickExit(string room) => (string?)Call(null, "pick_exit", room);

        /// <summary>Picks a visible, unlocked exit of a room.</summary>
        public string? PickUnlockedExit(string room) => (string?)Call(null, "pick_unlocked_exit", room);

        /// <summary>Frees its memory without waiting for the garbage collector.</summary>
        public void Dispose() => handle.Dispose();

        private protected override object? Draw(string method, params object?[] arguments) =>
            Call(null, method, arguments);

        private object? Call(RollOptions? options, string method, params object?[] arguments)
        {
            var json = Utf8(Json.Write(arguments));
            return Json.Parse(Invoke(() => tablecast_call(handle, Utf8(method), json, options?.ToJson())));
        }

        private string Invoke(Func<IntPtr> call)
        {
            lock (handle)
            {
                return Callbacks.During(this, call);
            }
        }

        private void SetCallback(int kind, bool isOn) =>
            Check(tablecast_set_callback(handle, (uint)kind, isOn ? Callbacks.EntryPoint : null, (IntPtr)kind));
    }
}
