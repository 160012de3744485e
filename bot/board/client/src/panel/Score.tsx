/** Who leads, and why. */

import { past, scene, state } from "../model/store";
import { sideName } from "../model/verbs";
import { Icon } from "../widgets/Icon";
import { Lines } from "../widgets/lists";
import { Briefing } from "./Briefing";
import { ChancesFold } from "./Chances";

export function Score() {
  const { headline, split, level, reasons, goals, ledger, leader } = scene.value.score;
  return (
    <section class="stack" aria-label="Score">
      <div class={`card ${leader}`}>
        <h2 class="summary">{headline}</h2>
        <p>{state.value.is_over && !past.value ? level : `If it ended now: ${level}`}</p>
        <p class="faint">{split}</p>
      </div>
      <Lines lines={reasons} />
      <ChancesFold />
      {goals.length > 0 && (
        <ul class="entries" aria-label="Goals">
          {goals.map(({ side, text, met, held }) => (
            <li key={`${side} ${text}`} class={`goal ${side}`}>
              <span class="pointer">
                <Icon name={met ? "tick" : "hex"} />
                {sideName(side)}: {text} ({met ? "met" : "not met"}
                {held ? ", held" : ""})
              </span>
            </li>
          ))}
        </ul>
      )}
      {ledger.length > 0 && (
        <ul class="lines ledger" aria-label="Ledger">
          {ledger.map((line, index) => (
            <li key={index} class={line.startsWith(" ") ? "item" : ""}>
              {line}
            </li>
          ))}
        </ul>
      )}
      <Briefing />
    </section>
  );
}
