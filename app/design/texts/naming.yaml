pages:
  instructions: |
    # How it works

    People draw the lines between colors in different places. We would like to know where you draw
    yours.

    You will see colors, one at a time. Give each the name that you would use yourself. **There are
    no wrong names**, and your first impression is fine.
  night_mode: |
    # Is night mode off?

    Night Shift, Night Light, True Tone and blue-light filters change every color on your screen.
    Please switch them off for now, turn the brightness up, and take off tinted glasses.
  screen_intro: |
    # First, a few rings

    Each picture hides a ring with a gap, like the letter C. Say which side the gap is on. If you
    see no ring, say so: you can go on whatever you answer.
  naming_intro: |
    # Name the colors

    You will see {count} colors. For each, choose the name that fits best.
  typing_intro: |
    # Name the colors

    You will see {count} colors. For each, type the name that you would use. One everyday word is
    usually enough.
  chart_intro: |
    # Last part: the whole chart

    Now you will see all the colors together, and show where each name belongs.
  debrief_terms: |
    ## Your colors

    These are the colors that you gave each name. A large square is your best example.
  debrief: |
    ## What this study is about

    Languages divide colors differently, yet their best examples often fall in the same places.
    Your answers help to test models in which a name has a center, and fits a color less well the
    farther it is from that center.
words:
  examples: Examples of the colors
  night_off: It is off
  night_unsure: I am not sure
  night_on: I cannot switch it off
  plate: Dots that may hide a ring
  gap_question: Where is the gap in the ring?
  gap_up: Top
  gap_right: Right
  gap_down: Bottom
  gap_left: Left
  gap_none: I see no ring
  color: The color to name
  name_question: What do you call this color?
  name_keys: "By keyboard: a name’s first letter, or the arrow keys, then Enter."
  name_needed: Please type a name.
  next: Next
  best_question: Which is the best example of “{term}”?
  best_hint: Pick one color.
  best_keys: "By keyboard: the arrow keys move, the space bar picks, and Enter goes on."
  extent_question: Which colors would you call “{term}”?
  extent_hint: Mark all of them. Drag to mark a whole area, and again to unmark it.
  extent_keys: >-
    By keyboard: the arrow keys move, the space bar marks, Shift with the arrow keys marks an area,
    and Enter goes on.
  term_count: Name {place} of {count}
  chip: Row {row}, column {column}
  pick_needed: Please pick a color first.
  none_fits: None of them
  your_colors: "Colors that you called {term}: {count}"
