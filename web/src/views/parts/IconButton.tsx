import { Icon, type IconName } from "./Icon";

export function IconButton({ icon, label, onClick }: { icon: IconName; label: string; onClick: () => unknown }) {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
