import { Learning } from "../learning/Learning";
import { Cuts } from "../panel/Cuts";
import { Curve } from "./Curve";
import type { FigureData, FigureProps } from "./data";
import { LinkedScatters } from "./LinkedScatters";
import { Planes } from "./planes/Planes";
import { Strips } from "./Strips";

export function Figure({ data, ...props }: FigureProps<FigureData>) {
  switch (data.kind) {
    case "panels":
      return <LinkedScatters {...props} data={data} />;
    case "planes": {
      const key = JSON.stringify([data.models, data.sentences, data.spaces[0].panel?.facts]);
      return <Planes key={key} {...props} data={data} />;
    }
    case "strips":
      return <Strips {...props} data={data} />;
    case "curve":
      return <Curve {...props} data={data} />;
    case "learning":
      return <Learning {...props} data={data} />;
    case "cuts":
      return <Cuts cuts={data.cuts} d={data.d} />;
  }
}
