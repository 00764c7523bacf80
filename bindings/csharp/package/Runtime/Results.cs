#nullable enable

namespace Tablecast
{
    // How results print. Their properties are generated, in Results.g.cs.

    public sealed partial class Outcome
    {
        public override string ToString() => Text;
    }

    public sealed partial class RolledRecord
    {
        public override string ToString() => Text;
    }

    public sealed partial class RolledRow
    {
        public override string ToString() => Result;
    }

    public sealed partial class Diagnostic
    {
        public override string ToString() =>
            (File == null ? "" : $"{File}:{Line}: ") + Message + (Help == null ? "" : $" ({Help})");
    }
}
