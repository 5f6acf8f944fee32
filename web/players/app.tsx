import { AppPlayer } from "../src/app/player/AppPlayer";
import type { Blueprint } from "../src/data/model";
import { mount } from "../src/data/player/mount";

mount((blueprint: Blueprint) => <AppPlayer blueprint={blueprint} />);
