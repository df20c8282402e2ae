import { Cuts } from "../panel/Cuts";
import { Curve } from "./Curve";
import type { FigureData, FigureProps } from "./data";
import { LinkedScatters } from "./LinkedScatters";
import { Strips } from "./Strips";

export function Figure({ data, ...props }: FigureProps<FigureData>) {
  switch (data.kind) {
    case "panels":
      return <LinkedScatters {...props} data={data} />;
    case "strips":
      return <Strips {...props} data={data} />;
    case "curve":
      return <Curve {...props} data={data} />;
    case "cuts":
      return <Cuts cuts={data.cuts} d={data.d} />;
  }
}
