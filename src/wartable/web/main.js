import { showFailure } from "./lib/dialog.js";
import { applyPreferences } from "./lib/preferences.js";
import { showTips } from "./lib/tips.js";

const [, page, name] = location.pathname.split("/");
applyPreferences();
showTips();
try {
  if (page === "table") (await import("./table/entrance.js")).showTable(name);
  else if (page === "new") await (await import("./home/setup.js")).showSetup(name);
  else if (page === "odds") await (await import("./odds/odds.js")).showOdds();
  else if (page === "lab") await (await import("./lab/lab.js")).showLab(name);
  else if (page === "workshop") await (await import("./workshop/workshop.js")).showWorkshop(name);
  else await (await import("./home/home.js")).showHome();
} catch (error) {
  showFailure(error);
}
