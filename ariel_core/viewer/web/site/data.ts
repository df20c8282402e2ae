// What a plain page is told, as `viewer/page.py` and `viewer/site.py` write it.

import type { Offer } from "../view/view";

/** A model that comes with the page. Its file is a relative URL, or the bytes as a data URL. */
export interface Packed extends Offer {
  file: string;
  credit: string;
  secrets?: number[][]; // the tokens of each game's hidden sentence
}

/** Stored pictures, each under its own choice for every one of the controls. */
export interface StoredPictures {
  title: string;
  controls: { name: string; label: string; labels?: Record<string, string>; usual?: string }[];
  pictures: { choices: string[]; file: string }[];
}

export interface SiteData {
  games: number;
  blank: string; // the file of a table of counts, to be filled with a visitor's sentences
  pictures: Record<string, StoredPictures>;
}

export type PageData =
  | { offers: Offer[]; forASandbox: string } // on the app's server; see `app/maps/routes.py`
  | { models: Packed[]; opening: string; site: SiteData | null };
