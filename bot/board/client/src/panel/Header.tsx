/** Always in sight: the phase, whose move it is, and who leads. */

import { game, pane, past, sand, scene, seat, state } from "../model/store";
import { act } from "../model/taps";
import { backToNow, openTimeline } from "../model/timeline";
import { sideName } from "../model/verbs";
import { IconButton } from "../widgets/buttons";
import { Icon } from "../widgets/Icon";

const flip = (name: "score" | "more") => () => {
  pane.value = pane.value === name ? "play" : name;
};

function status(): string {
  if (past.value) return state.value.seat?.is_turn ? `Looking back · ${state.value.status}` : "Looking back";
  if (state.value.is_over) return "Game over";
  return sand.value && seat.value ? `${sideName(seat.value.side)} to play` : state.value.status;
}

export function Header() {
  const { heading, date, score, turn } = scene.value;
  const mover = past.value || state.value.is_over ? "" : state.value.acting;
  const { title, turns } = game.value;
  return (
    <header class="top">
      <div class="bar">
        <div class="titles">
          <h1>{heading}</h1>
          <small>{[title, date, turn ? `turn ${turn} of ${turns}` : ""].filter(Boolean).join(" · ")}</small>
        </div>
        {!sand.value && (
          <IconButton
            icon="clock"
            label="Timeline"
            pressed={Boolean(past.value)}
            onClick={() => act(past.value ? backToNow : openTimeline)}
          />
        )}
        <IconButton icon="menu" label="More" pressed={pane.value === "more"} onClick={flip("more")} />
      </div>
      <div class="standing">
        <span class={`status ${mover} ${seat.value?.is_turn ? "yours" : ""}`}>{status()}</span>
        <button
          type="button"
          class={`lead ${score.leader}`}
          aria-label={`Score: ${score.headline}`}
          aria-expanded={pane.value === "score"}
          onClick={flip("score")}
        >
          <span>{score.headline}</span>
          <Icon name="next" />
        </button>
      </div>
    </header>
  );
}
