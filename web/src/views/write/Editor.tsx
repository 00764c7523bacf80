import { historyField, isolateHistory, redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, Transaction } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import { effect, signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { findingsIn } from "../../app/catalog";
import { Draft } from "../../app/draft";
import { editableText } from "../../storage/bytes";
import { type Bytes, files } from "../../storage/data";
import { Icon } from "../parts/Icon";
import { IconButton } from "../parts/IconButton";
import { completion, pastingTables } from "./assistance";
import { difference, extensions, offsetOf, underline } from "./codemirror";
import { requestedPosition } from "./position";

const MAX_UNDERLINED = 1000;
const KEPT_FIELDS = { history: historyField };

/** The text, cursor and undo history of each file that has been open, as they were when it was left. */
const leftAs = new Map<string, unknown>();

const open = signal<{ view: EditorView; canUndo: boolean; canRedo: boolean } | undefined>(undefined);

interface Props {
  name: string;
  content: Bytes;
  onLine: (line: number) => void;
}

export function Editor(props: Props) {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (parent.current ? mount(parent.current, props) : undefined), [props.name]);
  return <div class="editor" ref={parent} />;
}

export function UndoButtons() {
  const { view, canUndo, canRedo } = open.value ?? {};
  return (
    <>
      <button disabled={!canUndo} onClick={() => view && undo(view)} aria-label="Undo typing">
        <Icon name="undo" />
        Undo
      </button>
      <IconButton icon="redo" label="Redo typing" disabled={!canRedo} onClick={() => view && redo(view)} />
    </>
  );
}

function mount(parent: HTMLElement, { name, content, onLine }: Props): () => void {
  // A change from elsewhere joins the undo history, so that what it replaced can be brought back.
  const showText = (text: string) => {
    const annotations = [Transaction.remote.of(true), isolateHistory.of("full")];
    view.dispatch({ changes: difference(view.state, text), annotations });
  };
  const draft = new Draft(name, content, showText);
  const report = ({ state }: EditorView) => {
    onLine(state.doc.lineAt(state.selection.main.head).number);
    open.value = { view, canUndo: undoDepth(state) > 0, canRedo: redoDepth(state) > 0 };
  };
  const onUpdate = ({ state, transactions, selectionSet, docChanged }: ViewUpdate) => {
    if (transactions.some((it) => it.docChanged && !it.annotation(Transaction.remote)))
      draft.edit(() => state.doc.toString());
    if (selectionSet || docChanged) report(view);
  };
  const config = {
    doc: editableText(content) ?? "",
    extensions: [
      completion(name),
      /\.(md|markdown)$/i.test(name) ? pastingTables : [],
      extensions(`Text of ${name}`),
      EditorView.updateListener.of(onUpdate),
    ],
  };
  const state = leftAs.has(name)
    ? EditorState.fromJSON(leftAs.get(name), config, KEPT_FIELDS)
    : EditorState.create(config);
  const view = new EditorView({
    parent,
    state,
    scrollTo: EditorView.scrollIntoView(state.selection.main, { y: "center" }),
  });
  showText(config.doc);
  report(view);
  const disposers = [
    effect(() => draft.showStored(files.value.get(name))),
    effect(() => {
      const findings = findingsIn(name)?.slice(0, MAX_UNDERLINED);
      if (!findings || !draft.matches(files.value.get(name))) return;
      const underlined = findings.map((finding) => underline(view.state.doc, finding));
      view.dispatch(setDiagnostics(view.state, underlined));
    }),
    effect(() => {
      const place = requestedPosition.value;
      if (place?.file !== name) return;
      requestedPosition.value = undefined;
      const anchor = offsetOf(view.state.doc, place.line, place.column);
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
      view.focus();
    }),
  ];
  return () => {
    for (const dispose of disposers) dispose();
    leftAs.set(name, view.state.toJSON(KEPT_FIELDS));
    open.value = undefined;
    view.destroy();
  };
}
