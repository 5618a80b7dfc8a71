// The single page of an endgame.

import { playEndgame } from "./endgame.js";
import { embedded } from "./render.js";
import { mountSinglePage } from "./single_page.js";
import { update } from "./state.js";
import { tableView } from "./table_view.js";

const { endgame: daily, setting: given } = embedded("data");
mountSinglePage(tableView);
update({ page: "game" });
playEndgame(daily, { ...given, link: location.protocol.startsWith("http") ? location.href : "" });
