import { createRoot } from "react-dom/client";
import { SWRConfig } from "swr";
import { getJson } from "./api.js";
import { App } from "./app.js";

const root = document.querySelector("#root");
if (root) {
  createRoot(root).render(
    <SWRConfig value={{ fetcher: getJson, errorRetryInterval: 1000 }}>
      <App />
    </SWRConfig>,
  );
}
