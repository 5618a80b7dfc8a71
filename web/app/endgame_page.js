// The single page of an endgame.

import { embedded, offerRules } from "./dom.js";
import { playEndgame } from "./endgame.js";

const page = embedded("data");
const link = location.protocol.startsWith("http") ? location.href : "";
playEndgame(page.endgame, { ...page.setting, link });
offerRules();
