// What a script adds to every page. The page reads whole without any of it.

import { addCopyButtons } from "./copy.ts";
import { followContents } from "./contents.ts";
import { startFigure } from "./figure/start.ts";
import { whenNear } from "./near.ts";
import { keepForOffline } from "./offline/register.ts";
import { refuseStrayDrops } from "./own-files/stray-drops.ts";
import { connectSearch } from "./search/toggle.ts";
import { startStep } from "./step/start.ts";
import { addTabs } from "./tabs.ts";
import { connectThemeToggle } from "./theme.ts";
import { forwardAnchors } from "./two-pages.ts";

/** The address of the front page. */
const root = document.querySelector<HTMLAnchorElement>(".brand")!.href;

forwardAnchors();
connectThemeToggle(document.querySelector(".theme-toggle")!);
followContents(document.querySelector(".contents")!);
connectSearch(document.querySelector(".search-toggle")!, root);
addTabs(document.querySelectorAll('.prose > .listings[data-count="2"]'));
addCopyButtons(document.querySelectorAll(".listing"));
refuseStrayDrops();
whenNear(document.querySelectorAll<HTMLElement>("figure.interactive"), startFigure);
whenNear(document.querySelectorAll<HTMLElement>(".step-result"), startStep);
keepForOffline(root, document.querySelector(".colophon")!);
