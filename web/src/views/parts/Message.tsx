/** The engine's words, in which `backticks` mark what is quoted. */
export function Message({ text }: { text: string }) {
  return <>{text.split(/`([^`]+)`/).map((part, at) => (at % 2 === 1 ? <code class="quoted">{part}</code> : part))}</>;
}
