// Starts the engine in a worker. From then on, cmd/playground/engine_js.go reads the messages.

/** @type {any} a worker's globals, and those of Go's wasm_exec.js */
const scope = globalThis;

async function runEngine() {
  scope.importScripts("wasm_exec.js");
  scope.process.cwd = () => "/"; // where dropped files lie, for paths that climb
  const go = new scope.Go();
  const { ok, status, body } = await fetch("engine.bin");
  if (!ok || !body) throw new Error(`engine.bin: status ${status}`);
  const program = new Response(body.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": "application/wasm" } });
  await go.run((await WebAssembly.instantiateStreaming(program, go.importObject)).instance);
  throw new Error("most likely for want of memory");
}

runEngine().catch((error) => scope.postMessage({ ended: error.message }));
