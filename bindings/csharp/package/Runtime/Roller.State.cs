#nullable enable
using System.Collections.Generic;
using static Tablecast.Native;

namespace Tablecast
{
    // Records, stored values and saves. A field may be a path, such as `shops.2.keeper`.
    public sealed partial class Roller
    {
        /// <summary>Makes a record, and keeps it under this name, or else one such as <c>alien1</c>.</summary>
        public RolledRecord Make(string key, string? name = null, RollOptions? options = null) =>
            new RolledRecord(Call(options, "make", key, name));

        /// <summary>Rolls a field again and then those that read it, or else all that are not locked.</summary>
        public RolledRecord Reroll(string record, string? field = null, RollOptions? options = null) =>
            new RolledRecord(Call(options, "reroll", record, field));

        /// <summary>Changes a field and locks it, and then rolls again the fields that read it.</summary>
        public RolledRecord SetField(string record, string field, object value, RollOptions? options = null) =>
            new RolledRecord(Call(options, "set_field", record, field, value));

        /// <summary>Keeps a field, or else all of a record's fields, from being rolled again.</summary>
        public RolledRecord Lock(string record, string? field = null) =>
            new RolledRecord(Call(null, "lock", record, field));

        /// <summary>Undoes <see cref="Lock"/>.</summary>
        public RolledRecord Unlock(string record, string? field = null) =>
            new RolledRecord(Call(null, "unlock", record, field));

        /// <summary>Returns the record of this name, if one has been made.</summary>
        public RolledRecord? Record(string name) =>
            Call(null, "record", name) is object record ? new RolledRecord(record) : null;

        /// <summary>The names of the records that have been made.</summary>
        public IReadOnlyList<string> Records() => Json.List(Call(null, "records"), Json.Text);

        /// <summary>Stores text, a number, a boolean, a list or a dictionary, as <c>{{store:…}}</c> does.</summary>
        public void Store(string name, object value) => Call(null, "store", name, value);

        /// <summary>Returns a stored string, long, double, bool, List or Dictionary, or null.</summary>
        public object? Stored(string name) => Call(null, "stored", name);

        /// <summary>The names of the stored values.</summary>
        public IReadOnlyList<string> StoredNames() => Json.List(Call(null, "stored_names"), Json.Text);

        /// <summary>Forgets a table's lists, a stored value or a record. Returns whether there was one.</summary>
        public bool Reset(string name) => Json.Truth(Call(null, "reset", name));

        /// <summary>Forgets every list's place, all stored values and all records, but not the generator.</summary>
        public void ResetAll() => Call(null, "reset_all");

        /// <summary>Returns the state of play as JSON: the generator, lists' places, values and records.</summary>
        public string Save() => Invoke(() => tablecast_save(handle));

        /// <summary>Continues from a state that any front end saved. The library and the world stay.</summary>
        public void Restore(string saved)
        {
            lock (handle)
            {
                Check(tablecast_restore(handle, Utf8(saved)));
                Seed = null;
            }
        }
    }
}
