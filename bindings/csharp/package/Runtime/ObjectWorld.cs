#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Tablecast
{
    /// <summary>
    /// A game's own objects, by name. Texts read their public fields and properties as they are at that moment, and
    /// never call a method. An object inside another is known by its path, such as <c>hero.pack.2</c>.
    /// </summary>
    public sealed class ObjectWorld : Dictionary<string, object>, IWorld
    {
        bool IWorld.Has(string name) => Find(name) != null;

        object? IWorld.GetAttribute(string name, string attribute) => Attribute(name, attribute);

        IEnumerable<string> IWorld.GetContents(string name)
        {
            var found = Find(name);
            var listed = PublicData.Items(found) != null ? Describe(found, name, 0) : Attribute(name, "contents");
            bool IsParent(object? parent) => name.Equals(parent) || (parent != null && ReferenceEquals(parent, found));
            return listed is List<object> items
                ? items.OfType<string>().Where(item => item != "")
                : Keys.Where(other => IsParent(PublicData.Read(Find(other), "parent")))
                    .OrderBy(it => it, StringComparer.Ordinal);
        }

        bool IWorld.IsA(string name, string type)
        {
            var own = Find(name)?.GetType();
            for (var next = own; next != null; next = next.BaseType)
            {
                if (next.Name == type || next.GetInterfaces().Any(it => it.Name == type))
                {
                    return true;
                }
            }
            var types = Attribute(name, "types");
            return types is List<object> list ? list.Contains(type) : type.Equals(types);
        }

        private object? Attribute(string name, string attribute) =>
            Describe(PublicData.Read(Find(name), attribute), $"{name}.{attribute}", 0);

        private object? Find(string path)
        {
            var dot = path.LastIndexOf('.');
            if (!TryGetValue(path, out var found) && dot >= 0 && path.Count(next => next == '.') <= Json.MaxDepth)
            {
                found = PublicData.Read(Find(path.Substring(0, dot)), path.Substring(dot + 1));
            }
            return found == null || Json.IsScalar(found) || PublicData.IsCode(found) ? null : found;
        }

        /// <summary>Returns a value as texts see it: an object is its name in the world, or else its path.</summary>
        private object? Describe(object? value, string path, int depth)
        {
            if (value == null || PublicData.IsCode(value))
            {
                return null;
            }
            if (Json.IsScalar(value))
            {
                return value is Enum ? value.ToString() : value;
            }
            if (depth > Json.MaxDepth)
            {
                throw new ArgumentException("a list in the world holds itself, or nests too deeply");
            }
            object Item(object? item, int at) =>
                Describe(item, $"{path}.{(at + 1).ToString(CultureInfo.InvariantCulture)}", depth + 1) ?? "";
            return PublicData.Items(value)?.Select(Item).ToList()
                ?? (object)(this.FirstOrDefault(named => ReferenceEquals(named.Value, value)).Key ?? path);
        }
    }
}
