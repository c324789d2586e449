// Serves this folder, with a few lines added to index.html that hold a key and report what followed.
import assert from "node:assert";
import { spawn } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, resolve } from "node:path";

const PLAYER = `
const start = game.field("hero.x");
dispatchEvent(new KeyboardEvent("keydown", { code: "KeyD" }));
while (game.field("tick") < 60) await new Promise(requestAnimationFrame);
renderer.render(scene, camera);
const gl = renderer.getContext(), pixels = new Uint8Array(4 * 200 * 200);
gl.readPixels(innerWidth / 2 - 100, innerHeight / 2 - 200, 200, 200, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
const report = JSON.stringify({
  walked: game.field("hero.x") - start,
  apart: bodies.get(HERO).position.x - game.field("hero.x"),
  blue: pixels.filter((blue, i) => i % 4 === 2 && blue > 2 * pixels[i - 2] + 20).length,
  picture: renderer.domElement.toDataURL().split(",")[1],
});
fetch("/report", { method: "POST", body: report });
</script>`;
const ON_ERROR = `<script>onerror = onunhandledrejection = (error) => fetch("/report",
  { method: "POST", body: JSON.stringify({ error: String(error.reason ?? error) }) });</script>`;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript" };

let browser;
const report = await new Promise((done, fail) => {
  const server = createServer(async (request, response) => {
    const name = basename(request.url);
    if (name === "report") {
      let body = "";
      for await (const piece of request) body += piece;
      return done(JSON.parse(body));
    }
    if (!existsSync(name)) return response.writeHead(404).end();
    const file = readFileSync(name);
    response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(name === "index.html" ? `${file}`.replace(/<\/script>\s*$/, PLAYER) + ON_ERROR : file);
  });
  server.listen(0, "127.0.0.1", () => {
    browser = spawn("chromium", [
      "--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic",
      "--no-first-run", "--disable-background-networking", "--disable-component-update",
      "--disable-sync", "--window-size=800,640", `--user-data-dir=${resolve("profile")}`,
      "--remote-debugging-pipe", ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
      `http://127.0.0.1:${server.address().port}/index.html`,
    ], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
    browser.on("error", fail).on("exit", () => fail(new Error("Chromium left early")));
  });
  setTimeout(() => done({ error: "the page never reported" }), 300_000);
});

browser.kill();
await new Promise((done) => browser.on("exit", done));
assert.ifError(report.error);
writeFileSync(`${process.env.BUILT}/page.png`, Buffer.from(report.picture, "base64"));
assert.ok(report.walked > 2, `the hero walked ${report.walked} m`);
assert.ok(Math.abs(report.apart) < 1e-6, "the mesh is not where the hero is");
assert.ok(report.blue > 200, "the hero is not in the picture");
process.exit(0);
