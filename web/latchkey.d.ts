// What wasm-bindgen writes as latchkey.js.
export default function start(options: { module_or_path: ArrayBuffer }): Promise<unknown>;
