// The only script that is not packed. It unpacks and runs `main.tsx`, which the Content Security Policy knows by its hash.

import { unpack } from "./engine/unpack";

void unpack("app")
  .text()
  .then((textContent) => document.body.append(Object.assign(document.createElement("script"), { textContent })));
