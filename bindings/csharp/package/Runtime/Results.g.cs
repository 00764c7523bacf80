// bindings/js/generate-types.js writes this file from data.ts.
#nullable enable
using System.Collections.Generic;

namespace Tablecast
{
    /// <summary>One result.</summary>
    public sealed partial class Outcome
    {
        internal Outcome(object? json)
        {
            Text = Json.Text(Json.Get(json, "text"));
            Total = Json.Get(json, "total") is object @total ? Json.Integer(@total) : (long?)null;
            Results = Json.List(Json.Get(json, "results"), it => new RolledRow(it));
            Events = Json.List(Json.Get(json, "events"), it => Json.Text(it));
            Warnings = Json.List(Json.Get(json, "warnings"), it => new Diagnostic(it));
            Steps = Json.List(Json.Get(json, "steps"), it => new Step(it));
        }

        public string Text { get; }

        /// <summary>The total, if dice were the target.</summary>
        public long? Total { get; }

        /// <summary>The rows that were printed, in order, if a table was the target.</summary>
        public IReadOnlyList<RolledRow> Results { get; }

        /// <summary>The names of all the events that fired, at any depth, in order.</summary>
        public IReadOnlyList<string> Events { get; }

        public IReadOnlyList<Diagnostic> Warnings { get; }

        public IReadOnlyList<Step> Steps { get; }
    }

    /// <summary>A copy of a record that a roller keeps.</summary>
    public sealed partial class RolledRecord
    {
        internal RolledRecord(object? json)
        {
            Name = Json.Text(Json.Get(json, "name"));
            Key = Json.Text(Json.Get(json, "key"));
            Fields = Json.Fields(Json.Get(json, "fields"));
            Captions = Json.List(Json.Get(json, "captions"), it => new FieldCaption(it));
            Locked = Json.List(Json.Get(json, "locked"), it => Json.Text(it));
            Text = Json.Text(Json.Get(json, "text"));
            Events = Json.List(Json.Get(json, "events"), it => Json.Text(it));
            Warnings = Json.List(Json.Get(json, "warnings"), it => new Diagnostic(it));
            Steps = Json.List(Json.Get(json, "steps"), it => new Step(it));
        }

        /// <summary>The name by which texts refer to it, such as <c>alien1</c>.</summary>
        public string Name { get; }

        public string Key { get; }

        public IReadOnlyDictionary<string, object> Fields { get; }

        public IReadOnlyList<FieldCaption> Captions { get; }

        public IReadOnlyList<string> Locked { get; }

        public string Text { get; }

        public IReadOnlyList<string> Events { get; }

        public IReadOnlyList<Diagnostic> Warnings { get; }

        public IReadOnlyList<Step> Steps { get; }
    }

    public sealed partial class TableInfo
    {
        internal TableInfo(object? json)
        {
            Key = Json.Text(Json.Get(json, "key"));
            Title = Json.Text(Json.Get(json, "title"));
            Kind = Json.Text(Json.Get(json, "kind"));
            File = Json.Get(json, "file") is object @file ? Json.Text(@file) : (string?)null;
            Line = Json.Get(json, "line") is object @line ? Json.Integer(@line) : (long?)null;
            Id = Json.Get(json, "id") is object @id ? Json.Text(@id) : (string?)null;
            Author = Json.Get(json, "author") is object @author ? Json.Text(@author) : (string?)null;
            Description = Json.Get(json, "description") is object @description ? Json.Text(@description) : (string?)null;
            Source = Json.Get(json, "source") is object @source ? Json.Text(@source) : (string?)null;
            Tags = Json.List(Json.Get(json, "tags"), it => Json.Text(it));
            Mode = Json.Text(Json.Get(json, "mode"));
            Subtables = Json.List(Json.Get(json, "subtables"), it => Json.Text(it));
            Dependencies = Json.List(Json.Get(json, "dependencies"), it => Json.Text(it));
            Inputs = Json.List(Json.Get(json, "inputs"), it => new TableInput(it));
            Loose = Json.Truth(Json.Get(json, "loose"));
        }

        public string Key { get; }

        public string Title { get; }

        /// <summary><c>table</c>, <c>macro</c>, <c>record</c> or <c>names</c>. Later releases may add others.</summary>
        public string Kind { get; }

        /// <summary>Null for a built-in.</summary>
        public string? File { get; }

        public long? Line { get; }

        public string? Id { get; }

        public string? Author { get; }

        public string? Description { get; }

        public string? Source { get; }

        public IReadOnlyList<string> Tags { get; }

        /// <summary>The order in which it gives its rows: <c>random</c>, <c>deck</c>, <c>best</c> and so on.</summary>
        public string Mode { get; }

        public IReadOnlyList<string> Subtables { get; }

        public IReadOnlyList<string> Dependencies { get; }

        /// <summary>Its own inputs, and those of every table that it can lead to.</summary>
        public IReadOnlyList<TableInput> Inputs { get; }

        /// <summary>Whether it is only a plain list or grid in someone's notes.</summary>
        public bool Loose { get; }
    }

    public sealed partial class ShownTable
    {
        internal ShownTable(object? json)
        {
            Key = Json.Text(Json.Get(json, "key"));
            Title = Json.Text(Json.Get(json, "title"));
            Subtable = Json.Text(Json.Get(json, "subtable"));
            Dice = Json.Get(json, "dice") is object @dice ? Json.Text(@dice) : (string?)null;
            Mode = Json.Text(Json.Get(json, "mode"));
            Rows = Json.List(Json.Get(json, "rows"), it => new ShownRow(it));
            Inputs = Json.List(Json.Get(json, "inputs"), it => new TableInput(it));
        }

        public string Key { get; }

        public string Title { get; }

        public string Subtable { get; }

        public string? Dice { get; }

        public string Mode { get; }

        public IReadOnlyList<ShownRow> Rows { get; }

        public IReadOnlyList<TableInput> Inputs { get; }
    }

    public sealed partial class Odds
    {
        internal Odds(object? json)
        {
            Exact = Json.Truth(Json.Get(json, "exact"));
            Outcomes = Json.List(Json.Get(json, "outcomes"), it => new Possibility(it));
            Rest = Json.Text(Json.Get(json, "rest"));
            Margin = Json.Get(json, "margin") is object @margin ? Json.Number(@margin) : (double?)null;
            Samples = Json.Get(json, "samples") is object @samples ? Json.Integer(@samples) : (long?)null;
            Mean = Json.Get(json, "mean") is object @mean ? Json.Text(@mean) : (string?)null;
            Spread = Json.Get(json, "spread") is object @spread ? Json.Number(@spread) : (double?)null;
            Warnings = Json.List(Json.Get(json, "warnings"), it => new Diagnostic(it));
        }

        /// <summary>False if it was sampled.</summary>
        public bool Exact { get; }

        public IReadOnlyList<Possibility> Outcomes { get; }

        /// <summary>The total chance of the results that are not listed, as a fraction.</summary>
        public string Rest { get; }

        /// <summary>How far a sampled chance may be off.</summary>
        public double? Margin { get; }

        public long? Samples { get; }

        /// <summary>For dice: the mean, as a fraction.</summary>
        public string? Mean { get; }

        /// <summary>For dice: the standard deviation.</summary>
        public double? Spread { get; }

        public IReadOnlyList<Diagnostic> Warnings { get; }
    }

    /// <summary>A row that came up. For a macro, it is one of the items.</summary>
    public sealed partial class RolledRow
    {
        internal RolledRow(object? json)
        {
            Key = Json.Text(Json.Get(json, "key"));
            Table = Json.Text(Json.Get(json, "table"));
            Result = Json.Text(Json.Get(json, "result"));
            Desc = Json.Text(Json.Get(json, "desc"));
            Row = Json.Integer(Json.Get(json, "row"));
            Roll = Json.Get(json, "roll") is object @roll ? Json.Integer(@roll) : (long?)null;
            Id = Json.Get(json, "id") is object @id ? Json.Text(@id) : (string?)null;
            Event = Json.Get(json, "event") is object @event ? Json.Text(@event) : (string?)null;
            Fields = Json.Fields(Json.Get(json, "fields"));
        }

        public string Key { get; }

        /// <summary>The subtable; for a macro, the item's key.</summary>
        public string Table { get; }

        /// <summary>The expanded label.</summary>
        public string Result { get; }

        /// <summary>The expanded description.</summary>
        public string Desc { get; }

        /// <summary>The row's written position, from 1.</summary>
        public long Row { get; }

        /// <summary>The roll that gave it, if dice were thrown.</summary>
        public long? Roll { get; }

        public string? Id { get; }

        public string? Event { get; }

        /// <summary>The named columns.</summary>
        public IReadOnlyDictionary<string, object> Fields { get; }
    }

    /// <summary>An error or a warning, with its place. Lines and columns count from 1.</summary>
    public sealed partial class Diagnostic
    {
        internal Diagnostic(object? json)
        {
            Code = Json.Text(Json.Get(json, "code"));
            Severity = Json.Text(Json.Get(json, "severity"));
            Message = Json.Text(Json.Get(json, "message"));
            Help = Json.Get(json, "help") is object @help ? Json.Text(@help) : (string?)null;
            File = Json.Get(json, "file") is object @file ? Json.Text(@file) : (string?)null;
            Line = Json.Get(json, "line") is object @line ? Json.Integer(@line) : (long?)null;
            Column = Json.Get(json, "column") is object @column ? Json.Integer(@column) : (long?)null;
            EndLine = Json.Get(json, "end_line") is object @endLine ? Json.Integer(@endLine) : (long?)null;
            EndColumn = Json.Get(json, "end_column") is object @endColumn ? Json.Integer(@endColumn) : (long?)null;
        }

        public string Code { get; }

        public string Severity { get; }

        public string Message { get; }

        public string? Help { get; }

        public string? File { get; }

        public long? Line { get; }

        public long? Column { get; }

        public long? EndLine { get; }

        public long? EndColumn { get; }
    }

    /// <summary>A row, a throw of dice or a directive behind a result. Its wording is meant for display, not for parsing.</summary>
    public sealed partial class Step
    {
        internal Step(object? json)
        {
            What = Json.Text(Json.Get(json, "what"));
            Text = Json.Text(Json.Get(json, "text"));
            File = Json.Get(json, "file") is object @file ? Json.Text(@file) : (string?)null;
            Line = Json.Get(json, "line") is object @line ? Json.Integer(@line) : (long?)null;
            Steps = Json.List(Json.Get(json, "steps"), it => new Step(it));
        }

        public string What { get; }

        public string Text { get; }

        public string? File { get; }

        public long? Line { get; }

        public IReadOnlyList<Step> Steps { get; }
    }

    /// <summary>The display name of a record's field.</summary>
    public sealed partial class FieldCaption
    {
        internal FieldCaption(object? json)
        {
            Name = Json.Text(Json.Get(json, "name"));
            Caption = Json.Text(Json.Get(json, "caption"));
        }

        public string Name { get; }

        public string Caption { get; }
    }

    /// <summary>An input that <c>{{ask:…}}</c> declares. Give it a value in <c>vars</c>.</summary>
    public sealed partial class TableInput
    {
        internal TableInput(object? json)
        {
            Name = Json.Text(Json.Get(json, "name"));
            Options = Json.List(Json.Get(json, "options"), it => Json.Text(it));
            Default = Json.Text(Json.Get(json, "default"));
        }

        public string Name { get; }

        /// <summary>The values that it can have. There are none if it can have any.</summary>
        public IReadOnlyList<string> Options { get; }

        /// <summary>Its value if none is given or stored, as written.</summary>
        public string Default { get; }
    }

    public sealed partial class ShownRow
    {
        internal ShownRow(object? json)
        {
            Label = Json.Text(Json.Get(json, "label"));
            Chance = Json.Text(Json.Get(json, "chance"));
            Range = Json.Get(json, "range") is object @range ? Json.Text(@range) : (string?)null;
            Description = Json.Text(Json.Get(json, "description"));
            Event = Json.Get(json, "event") is object @event ? Json.Text(@event) : (string?)null;
            Subtables = Json.List(Json.Get(json, "subtables"), it => Json.Text(it));
            Fields = Json.Fields(Json.Get(json, "fields"));
            Id = Json.Get(json, "id") is object @id ? Json.Text(@id) : (string?)null;
            When = Json.Get(json, "when") is object @when ? Json.Text(@when) : (string?)null;
            Weight = Json.Get(json, "weight") is object @weight ? Json.Text(@weight) : (string?)null;
            Once = Json.Truth(Json.Get(json, "once"));
        }

        public string Label { get; }

        /// <summary>An exact fraction, such as <c>1/6</c>.</summary>
        public string Chance { get; }

        public string? Range { get; }

        public string Description { get; }

        public string? Event { get; }

        public IReadOnlyList<string> Subtables { get; }

        public IReadOnlyDictionary<string, object> Fields { get; }

        public string? Id { get; }

        /// <summary>Its <c>$when</c>, as written. <c>chance</c> takes no account of this, <c>weight</c> or <c>once</c>.</summary>
        public string? When { get; }

        /// <summary>Its <c>$weight</c> as written, unless that is a plain number.</summary>
        public string? Weight { get; }

        public bool Once { get; }
    }

    public sealed partial class Possibility
    {
        internal Possibility(object? json)
        {
            Text = Json.Text(Json.Get(json, "text"));
            Chance = Json.Text(Json.Get(json, "chance"));
            Probability = Json.Number(Json.Get(json, "probability"));
            Total = Json.Get(json, "total") is object @total ? Json.Integer(@total) : (long?)null;
            AtLeast = Json.Get(json, "at_least") is object @atLeast ? Json.Number(@atLeast) : (double?)null;
        }

        public string Text { get; }

        /// <summary>An exact fraction, such as <c>1/6</c>.</summary>
        public string Chance { get; }

        public double Probability { get; }

        /// <summary>For dice.</summary>
        public long? Total { get; }

        /// <summary>For dice: the chance of this total or more.</summary>
        public double? AtLeast { get; }
    }
}
