import type { Finding } from "../../worker/tables";
import { Icon } from "./Icon";
import { Message } from "./Message";
import { ShowMore } from "./ShowMore";

export function Findings({ findings, onOpen }: { findings: Finding[]; onOpen?: (finding: Finding) => void }) {
  return (
    <ShowMore items={findings} step={5}>
      {(shown) => (
        <ul class="findings" aria-label="Findings">
          {shown.map((finding) => (
            <li class={finding.severity}>
              <Icon name="warning" />
              <p>
                <span class="visually-hidden">{finding.severity}: </span>
                <Message text={finding.message} />
                {finding.help && (
                  <small>
                    <Message text={finding.help} />
                  </small>
                )}
              </p>
              {onOpen && (
                <button class="plain" onClick={() => onOpen(finding)}>
                  Line {finding.line}
                </button>
              )}
            </li>
          ))}
        </ul>
      )}
    </ShowMore>
  );
}
