/** Shows a message from the engine, with the parts between `backticks` as code. */
export function Message({ text }: { text: string }) {
  return <>{text.split(/`([^`]+)`/).map((part, at) => (at % 2 === 1 ? <code class="quoted">{part}</code> : part))}</>;
}
