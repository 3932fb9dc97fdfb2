import { showHome } from "./home/home.js";
import { showSetup } from "./home/setup.js";
import { showFailure } from "./lib/dialog.js";
import { showTable } from "./table/entrance.js";

const [, page, name] = location.pathname.split("/");
try {
  if (page === "table") showTable(name);
  else if (page === "new") await showSetup(name);
  else if (page === "odds") await (await import("./odds/odds.js")).showOdds();
  else if (page === "lab") await (await import("./lab/lab.js")).showLab(name);
  else if (page === "workshop") await (await import("./workshop/workshop.js")).showWorkshop(name);
  else await showHome();
} catch (error) {
  showFailure(error);
}
