import { parentPort, workerData } from 'node:worker_threads';
import { BUILT_IN } from '../languages/index.ts';
import { type Queue, type Reading, readNext } from './queue.ts';

const FILES_PER_MESSAGE = 32;

async function work(queue: Queue): Promise<void> {
  const readings: Reading[] = [];
  for (let reading = await readNext(queue, BUILT_IN); reading; reading = await readNext(queue, BUILT_IN)) {
    if (readings.push(reading) === FILES_PER_MESSAGE) parentPort?.postMessage(readings.splice(0));
  }
  parentPort?.postMessage(readings);
  parentPort?.postMessage('done');
}

work(workerData);
