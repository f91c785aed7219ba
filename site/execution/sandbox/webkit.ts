/**
 * True in WebKit, which can terminate a worker only while it executes JavaScript, although an
 * endless loop may never leave WebAssembly. Only WebKit's errors have a `line` property.
 */
export const canTerminateOnlyInScript = "line" in new Error();
