// These are the small pictures on buttons, each a line drawing on a grid of 24 by 24.

import { svg } from "./elements.js";

const PATHS = {
  add: "M12 5v14M5 12h14",
  back: "M15 5l-7 7 7 7",
  book: "M12 6v14M12 6C10 4 6 4 3 5v13c3-1 7-1 9 2 2-3 6-3 9-2V5c-3-1-7-1-9 1",
  bulb: "M9 21h6M9 17h6c0-3 3-4 3-8a6 6 0 0 0-12 0c0 4 3 5 3 8",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  close: "M6 6l12 12M18 6 6 18",
  flag: "M6 21V4h12l-3 4 3 4H6",
  list: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  menu: "M4 6h16M4 12h16M4 18h16",
  next: "M9 5l7 7-7 7",
  pad: "M5 3h14v18H5zM5 8h14M12 8v13",
  people: "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7M2 20c0-8 14-8 14 0M16 4.5c4 1 4 5 0 6.5M19 15c2 1 3 3 3 5",
  person: "M12 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7M5 20c0-8 14-8 14 0",
  play: "M7 4l13 8-13 8z",
  puzzle: "M4 8h4.5a2.5 2.5 0 1 1 4 0H17v4.5a2.5 2.5 0 1 1 0 4V21H4z",
  rewind: "M12 5l-7 7 7 7M19 5l-7 7 7 7",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  search: "M10 16a6 6 0 1 0 0-12 6 6 0 0 0 0 12M15 15l5 5",
  skip: "M5 5l7 7-7 7M12 5l7 7-7 7",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
};

export const icon = (name) =>
  name && svg("svg", { viewBox: "0 0 24 24", class: "icon", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
