#nullable enable
using System;
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.ExceptionServices;
using System.Threading.Tasks;

namespace Tablecast
{
    /// <summary>What a text may read of a game's object. Plain reflection needs no code to be generated.</summary>
    internal static class PublicData
    {
        /// <summary>A longer sequence may well be endless.</summary>
        private const int MaxItems = 1_000_000;

        private static readonly ConcurrentDictionary<Type, ILookup<string, MemberInfo>> Members =
            new ConcurrentDictionary<Type, ILookup<string, MemberInfo>>();

        /// <summary>Whether a value is part of the program, not of the game's data.</summary>
        internal static bool IsCode(object value) => value is Delegate or MemberInfo or Assembly or Module or Task;

        /// <summary>Returns the items of a list, or null if the value is not one.</summary>
        internal static IEnumerable<object?>? Items(object? value)
        {
            // An object that is only IEnumerable, such as Unity's Transform, is more than a list.
            bool IsSequence(Type type) =>
                type.IsGenericType && type.GetGenericTypeDefinition() == typeof(IEnumerable<>);
            if (!(value is IEnumerable items) || value is string or IDictionary or IDictionary<string, object?>
                || !(value is IList || value.GetType().GetInterfaces().Any(IsSequence)))
            {
                return null;
            }
            return items.Cast<object?>().Select((item, at) =>
                at < MaxItems ? item : throw new ArgumentException($"a list in the world has over {MaxItems} items"));
        }

        /// <summary>Returns a dictionary's entry, a list's item counted from 1, or a field or a property.</summary>
        internal static object? Read(object? owner, string name) => owner switch
        {
            null => null,
            _ when IsPrivate(name) => null,
            IDictionary<string, object?> map => map.TryGetValue(name, out var entry) ? entry : null,
            IDictionary map => map.Keys.Cast<object>().FirstOrDefault(key => key.ToString() == name) is object key
                ? map[key]
                : null,
            _ when int.TryParse(name, out var number) => Items(owner)?.ElementAtOrDefault(number - 1),
            _ => ReadMember(owner, name),
        };

        /// <summary>Tables are shared between languages, so <c>hit_points</c> also finds <c>HitPoints</c>.</summary>
        private static object? ReadMember(object owner, string name)
        {
            var alike = Members.GetOrAdd(owner.GetType(), FindMembers)[Loose(name)];
            var member = alike.FirstOrDefault(it => it.Name == name) ?? alike.FirstOrDefault();
            try
            {
                return (member as PropertyInfo)?.GetValue(owner) ?? (member as FieldInfo)?.GetValue(owner);
            }
            catch (TargetInvocationException wrapper) when (wrapper.InnerException != null)
            {
                ExceptionDispatchInfo.Capture(wrapper.InnerException).Throw();
                throw;
            }
        }

        private static ILookup<string, MemberInfo> FindMembers(Type type) =>
            type.GetMembers(BindingFlags.Public | BindingFlags.Instance)
                .Where(it => it is FieldInfo || (it as PropertyInfo)?.GetGetMethod()?.GetParameters().Length == 0)
                .Where(it => !IsPrivate(it.Name))
                .ToLookup(it => Loose(it.Name));

        private static bool IsPrivate(string name) => name.StartsWith("_", StringComparison.Ordinal);

        private static string Loose(string name) => name.Replace("_", "").ToUpperInvariant();
    }
}
