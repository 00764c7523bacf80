import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { PAGE } from "./tab";

/** Serves the page on the loopback address until the process ends, and records the requests. */
export async function host() {
  const requests: unknown[] = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    response.writeHead(200, { "content-type": "text/html", connection: "close" }).end(readFileSync(PAGE));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve).unref());
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}
