#nullable enable
using System.Collections.Generic;

namespace Tablecast
{
    /// <summary>Answers for a game's objects, by name. <see cref="ObjectWorld"/> is a ready-made one.</summary>
    public interface IWorld
    {
        /// <summary>Whether an object of this name exists.</summary>
        bool Has(string name);

        /// <summary>Returns text, a number, a boolean, a list or a dictionary, or null if it is unset.</summary>
        object? GetAttribute(string name, string attribute);

        /// <summary>Returns the names of the objects directly inside one, in a stable order.</summary>
        IEnumerable<string> GetContents(string name);

        /// <summary>Whether an object is of a type.</summary>
        bool IsA(string name, string type);
    }
}
