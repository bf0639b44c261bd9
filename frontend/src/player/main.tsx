import "@/ui/tokens.css";
import "./player.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Player } from "./Player";

// The same choice of colours as in the rest of Ogive, where Mantine keeps it.
const chosen = localStorage.getItem("mantine-color-scheme-value");
const dark = chosen === "dark" || (chosen !== "light" && matchMedia("(prefers-color-scheme: dark)").matches);
document.documentElement.dataset.mantineColorScheme = dark ? "dark" : "light";

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <Player attemptId={Number(location.pathname.split("/")[2])} />
  </StrictMode>,
);
