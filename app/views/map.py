"""The map: a slice of the cube to click, draw on and zoom."""

from maps import component

component.whole_map()
