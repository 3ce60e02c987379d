// The means in each family of scenarios, as the standard benchmark has them.

import { heatMap, scenariosWhere } from "../heat.js";

/** @type {Panel} */
export const families = {
  id: "families",
  title: "By family",
  wide: true,
  draw(view) {
    const present = new Set(view.scenarios.map(({ sample }) => sample.Family));
    if ([...present].every((family) => family === null)) return [];
    const groups = [...present].sort().map((family) => ({
      name: String(family ?? "(no family)"),
      ...scenariosWhere(view, "Family", family),
    }));
    return heatMap(view, "families", "Family", groups);
  },
};
