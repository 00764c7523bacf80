/** bundle-runtime.js supplies this module. */
declare module "virtual:runtime-wasm" {
  /** The small engine's WebAssembly, deflated and then encoded as base64. */
  export const deflated: string;
}
