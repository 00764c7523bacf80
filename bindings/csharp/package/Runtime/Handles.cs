#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Tablecast
{
    /// <summary>An object in the C library. The garbage collector frees one that was never disposed.</summary>
    internal abstract class Handle : SafeHandle
    {
        private readonly Action<IntPtr> free;

        protected Handle(Action<IntPtr> free) : base(IntPtr.Zero, ownsHandle: true) => this.free = free;

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            free(handle);
            return true;
        }
    }

    internal sealed class BuilderHandle : Handle
    {
        public BuilderHandle() : base(pointer => Native.tablecast_builder_free(pointer)) { }
    }

    internal sealed class LibraryHandle : Handle
    {
        public LibraryHandle() : base(pointer => Native.tablecast_library_free(pointer)) { }
    }

    internal sealed class RollerHandle : Handle
    {
        public RollerHandle() : base(pointer => Native.tablecast_roller_free(pointer)) { }
    }
}
