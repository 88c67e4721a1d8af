# A question bank. Change these examples, then:
#   derive check FILE      finds every fault
#   derive preview FILE    shows the questions with their keys
#   derive quiz FILE       asks them
# Put single quotes round a value that starts with [ { | or * or that holds ": " or " #".
format: 1
title: My questions

questions:
  # Fresh numbers each time. \var{...} puts a value into the text.
  - id: score
    draw:
      w: vector(2) of -2..2
      x: one of (1, 2), (3, -1)
      b: one of -3..-1, 1..3
    prompt: With $w = \var{w}$ and $b = \var{b}$, what is $w \cdot x + b$ at $x = \var{x}$?
    answer: dot(w, x) + b
    mistakes:                        # matched by value, however they are typed
      - answer: dot(w, x)
        feedback: Add the bias too.
        credit: 0.5
    solution:                        # your own lines, each verified; or a name from `derive show`
      - line: w1*x1 + w2*x2 + b
        reason: Multiply each input by its weight, and add the bias.
      - line: \var{dot(w, x) + b}
        reason: Add up.

  # A formula. Learners may use the names under `symbols`; any equal formula is right.
  - id: slope
    symbols:
      x: real
    draw:
      a: 2..9
    let:
      f: x^3 - a*x
    prompt: Differentiate $\var{f}$.
    answer: diff(f, x)
    hints:
      - Take one term at a time.

  # A later part may name an earlier one, and a slip there is then followed through.
  - id: unit-normal
    draw:
      w: one of (3, 4), (5, 12), (8, 15)
    prompt: Let $w = \var{w}$.
    parts:
      - id: length
        prompt: How long is $w$?
        answer: norm(w)
      - id: unit
        prompt: Which vector of length 1 points the same way?
        answer: w/length
        tolerance: 0.005
        points: 2

  # The other kinds are `match`, `order`, `term`, `recall`, `find` and `start`.
  - id: boundary
    tags: [geometry]
    prompt: What shape is a perceptron's decision boundary in the plane?
    choices:
      - right: A straight line
      - wrong: A circle
        feedback: The score has no squared terms.
      - wrong: A parabola
    explanation: The boundary is where the linear score $w \cdot x + b$ is zero.
