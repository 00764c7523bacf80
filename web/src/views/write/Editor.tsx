import { setDiagnostics } from "@codemirror/lint";
import { Transaction } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import { effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { findingsIn } from "../../app/catalog";
import { Draft } from "../../app/draft";
import { editableText } from "../../storage/bytes";
import { type Bytes, files } from "../../storage/data";
import { extensions, offsetOf, underline } from "./codemirror";
import { requestedPosition } from "./position";

const MAX_UNDERLINED = 1000;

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

function mount(parent: HTMLElement, { name, content, onLine }: Props): () => void {
  const draft = new Draft(name, content, (text) => {
    const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text }, annotations });
  });
  const onUpdate = ({ state, transactions, selectionSet }: ViewUpdate) => {
    if (transactions.some((it) => it.docChanged && !it.annotation(Transaction.remote)))
      draft.edit(() => state.doc.toString());
    if (selectionSet) onLine(state.doc.lineAt(state.selection.main.head).number);
  };
  const view = new EditorView({
    parent,
    doc: editableText(content),
    extensions: [extensions(`Text of ${name}`), EditorView.updateListener.of(onUpdate)],
  });
  const disposers = [
    effect(() => draft.showStored(files.value.get(name))),
    effect(() => {
      const findings = findingsIn(name)?.slice(0, MAX_UNDERLINED);
      if (!findings || !draft.matches(files.value.get(name))) return;
      view.dispatch(
        setDiagnostics(
          view.state,
          findings.map((finding) => underline(view.state.doc, finding)),
        ),
      );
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
    view.destroy();
  };
}
