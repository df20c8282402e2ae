// The entry of the Web Worker. Its first message says that it runs.

import { serve } from "./serving";

serve(self);
postMessage(null);
