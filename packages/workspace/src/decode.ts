import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** As a browser reads text: UTF-8, or what a byte-order mark says, as in the UTF-16 that PowerShell saves. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes);
