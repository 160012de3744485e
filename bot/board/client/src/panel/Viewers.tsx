/** After the end, the choice of whose knowledge is shown. */

import { lookThrough } from "../model/connection";
import { sand, state, type Viewer } from "../model/store";
import { act } from "../model/taps";
import { sideName } from "../model/verbs";
import { Button } from "../widgets/buttons";

const VIEWERS: Viewer[] = ["communist", "allied", "spectator", "umpire"];

export function Viewers() {
  if (!state.value.is_over || sand.value) return null;
  return (
    <fieldset class="segments">
      <legend>Seen by (the umpire sees the truth)</legend>
      {VIEWERS.map((viewer) => (
        <Button key={viewer} pressed={viewer === state.value.viewer} onClick={() => act(() => lookThrough(viewer))}>
          {sideName(viewer)}
        </Button>
      ))}
    </fieldset>
  );
}
