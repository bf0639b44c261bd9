import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vitest/config";

/** Sends /play/… to the player while developing, as the server does. */
const playerPage: Plugin = {
  name: "player-page",
  configureServer(server) {
    server.middlewares.use((request, _, next) => {
      if (request.url?.startsWith("/play/")) request.url = "/play.html";
      next();
    });
  },
};

export default defineConfig({
  plugins: [react(), playerPage],
  resolve: { alias: { "@": fileURLToPath(new URL("src", import.meta.url)) } },
  // The server replaces this on each page load.
  html: { cspNonce: "CSP_NONCE" },
  build: {
    // The release archives pass these on.
    license: { fileName: "licences.md" },
    chunkSizeWarningLimit: 700,
    rolldownOptions: { input: ["index.html", "play.html"] },
  },
  server: { proxy: { "/api": { target: "http://127.0.0.1:8080" } } },
  test: { include: ["src/**/*.test.ts"] },
});
