// The comm to a kernel: Rowan's own, or a Python kernel that has imported its module.

import { Connection, Gone } from "../connection.js";

const COMM_TARGET = "rowan.table.v1";

/**
 * The parts of JupyterLab's kernel connection that are used here.
 * @typedef {{connect(slot: () => void): void, disconnect(slot: () => void): void}} Signal
 * @typedef {{content: {data: Record<string, any>}, buffers?: (ArrayBuffer | DataView)[]}} CommMessage
 * @typedef {object} Comm
 * @property {(data: object) => unknown} open
 * @property {(data: object) => unknown} send
 * @property {(message: CommMessage) => void} onMsg
 * @property {() => void} onClose
 * @typedef {object} Kernel
 * @property {string} status
 * @property {boolean} isDisposed
 * @property {boolean} handleComms
 * @property {Promise<{language_info: {name: string}}>} info
 * @property {(target: string) => Comm} createComm
 * @property {Signal} statusChanged
 * @property {Signal} disposed
 */

/** What an output says of its table. `process` is the kernel's language. */
/** @typedef {{process: unknown, display: unknown}} Stamp */

/** @type {WeakMap<Kernel, Connection>} */
const openConnections = new WeakMap();

/** @param {Kernel} kernel */
function connect(kernel) {
  const comm = kernel.createComm(COMM_TARGET);
  const connection = new Connection((request) => comm.send(request));
  const watch = () => /restarting|terminating|dead/.test(kernel.status) && connection.close();
  connection.addEventListener("close", () => {
    openConnections.delete(kernel);
    kernel.statusChanged.disconnect(watch);
  });
  kernel.statusChanged.connect(watch);
  kernel.disposed.connect(() => connection.close());
  comm.onClose = () => connection.close();
  comm.onMsg = ({ content, buffers }) => connection.receive(content.data, buffers);
  comm.open({});
  openConnections.set(kernel, connection);
  return connection;
}

/**
 * The connection to the kernel that has an output's table. A linked view of an output sits outside
 * its notebook, so every open kernel may have to be asked.
 * @type {(kernels: Kernel[], stamp: Stamp) => Promise<Connection>}
 */
export function findTable(kernels, { process, display }) {
  const attempts = kernels.map(async (kernel) => {
    const speaksIt = (await kernel.info).language_info.name === process;
    if (!speaksIt || !kernel.handleComms || kernel.isDisposed) throw new Gone();
    const connection = openConnections.get(kernel) ?? connect(kernel);
    await connection.request({ ask: "clicks", display });
    return connection;
  });
  return Promise.any(attempts).catch(({ errors }) => {
    throw errors.length === 1 ? errors[0] : new Gone();
  });
}
