import { Icon, type IconName } from "./Icon";

interface Props {
  icon: IconName;
  label: string;
  /** For a button that switches something on and off. */
  isPressed?: boolean;
  disabled?: boolean;
  onClick: (event: MouseEvent) => unknown;
}

export function IconButton({ icon, label, isPressed, ...button }: Props) {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} aria-pressed={isPressed} {...button}>
      <Icon name={icon} />
    </button>
  );
}
