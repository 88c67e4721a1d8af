format: 1
id: geometry
title: Hyperplanes, distances and margins
sign_at_zero: -1

questions:
  - id: name-the-boundary
    tags: [geometry]
    prompt: |
      With two inputs, the points where $w \cdot x + b = 0$ form a line. With three they form a
      plane. What is the word for such a set in any dimension?
    term:
      - hyperplane
      - a hyperplane
      - the hyperplane
      - separating hyperplane
      - a separating hyperplane
      - affine hyperplane
    hints:
      - It is "plane" with a prefix.
    mistakes:
      - answer: plane
        feedback: That is the word in three dimensions. The general word is a little longer.
      - answer: half-space
        feedback: A half-space is everything on one side of it.
      - answer: decision boundary
        feedback: That is its job. What is the word for its shape?
    explanation: |
      A hyperplane is flat and has one dimension fewer than the space around it. It cuts that space
      into two half-spaces, one for each class.

  - id: boundary-equation
    tags: [geometry]
    draw:
      w: vector(2) of one of -3, -2, -1, 1, 2, 3
      b: one of -4, -3, -2, -1, 1, 2, 3, 4
    where: abs(w1) != abs(w2)
    symbols:
      x: vector(2)
    prompt: |
      Give the equation, in $x_1$ and $x_2$, of the decision boundary of the perceptron with
      $w = \var{w}$ and $b = \var{b}$.
    answer: w1*x1 + w2*x2 + b = 0
    hints:
      - The boundary is where the score is zero.
    mistakes:
      - answer: w1*x1 + w2*x2 = b
        feedback: The bias changes sign when it crosses to the other side of the equation.
      - answer: w1*x1 + w2*x2 = 0
        feedback: That line is parallel to the right one. The bias moves it off the origin.
      - answer: w2*x1 + w1*x2 + b = 0
        feedback: The first weight goes with $x_1$, the second with $x_2$.
    solution: hyperplane
    explanation: |
      The output flips where the score changes sign, so the boundary is $w \cdot x + b = 0$. Any
      multiple of that equation, other than zero, is the same line.

  - id: positive-side
    tags: [geometry]
    draw:
      w1: one of -3, -2, -1, 1, 2, 3
      w2: -3..-1
      b: one of -4, -3, -2, 2, 3, 4
    symbols:
      x: vector(2)
    prompt: |
      A perceptron has $w = \var{(w1, w2)}$ and $b = \var{b}$, with $\operatorname{sign}(0) = -1$.
      Which inputs $(x_1, x_2)$ get class $+1$?
    answer: w1*x1 + w2*x2 + b > 0
    hints:
      - Write down the score, and say what must be true of it.
    mistakes:
      - answer: w1*x1 + w2*x2 + b < 0
        feedback: That is the other side. Dividing by a negative weight turns an inequality round.
      - answer: w1*x1 + w2*x2 + b >= 0
        feedback: On the line itself the score is $0$, which goes to class $-1$ here.
        credit: 0.5
      - answer: w1*x1 + w2*x2 > b
        feedback: The bias changes sign when it crosses to the other side of the inequality.
    solution:
      - line: \var{w1*x1 + w2*x2 + b} > 0
        reason: The score must be positive.
      - line: x2 < \var{(-w1/w2)*x1 + (-b/w2)}
        reason: Solve for $x_2$. Its weight is negative, so the inequality turns round.
    explanation: |
      Class $+1$ is the half-space that $w$ points into. That need not be the upper one: here
      $w_2$ is negative, so it lies below the line.

  - id: roles
    tags: [geometry]
    prompt: Match each change to a perceptron with its effect on the decision boundary.
    match:
      Raise $b$: It slides against the direction of $w$.
      Lower $b$: It slides in the direction of $w$.
      Rotate $w$: It turns.
      Double both $w$ and $b$: It stays, and so do the classes.
      Negate both $w$ and $b$: It stays, but the classes swap sides.
    hints:
      - A larger bias raises every score, so the region of class $+1$ grows.
    explanation: |
      The weights set the boundary's direction, and the bias sets its position, at $-b/\lVert w \rVert$
      along $w$ from the origin. With $b = 0$ it passes through the origin.

  - id: slope-intercept
    tags: [geometry]
    draw:
      w: vector(2) of one of -4, -3, -2, 2, 3, 4
      b: one of -6, -4, -3, 2, 3, 6
    where: abs(w1) != abs(w2)
    prompt: |
      Draw the boundary for $w = \var{w}$ and $b = \var{b}$, with $x_1$ across and $x_2$ up.
    parts:
      - id: slope
        prompt: What is its slope?
        answer: -w1/w2
        hints:
          - Solve $w_1 x_1 + w_2 x_2 + b = 0$ for $x_2$.
        mistakes:
          - answer: w1/w2
            feedback: The $x_1$ term changes sign when it crosses to the other side.
          - answer: w2/w1
            feedback: That is the slope of $w$ itself. The boundary is at right angles to it.
          - answer: -w2/w1
            feedback: That comes from solving for $x_1$. Solve for $x_2$.
        solution:
          - line: -w1/w2
            reason: Solving for $x_2$ makes the slope $-w_1/w_2$.
          - line: \var{-w1/w2}
      - id: height
        prompt: At what value of $x_2$ does it cross the vertical axis?
        answer: -b/w2
        hints:
          - On the vertical axis, $x_1 = 0$.
        mistakes:
          - answer: b
            feedback: The bias is often called the intercept, but it is not where the line meets an axis.
          - answer: b/w2
            feedback: The bias changes sign when it crosses to the other side.
          - answer: -b/w1
            feedback: That is where it crosses the horizontal axis.
    solution: hyperplane
    explanation: |
      Solving for $x_2$ gives a line of slope $-w_1/w_2$ that meets the vertical axis at $-b/w_2$.
      If $w_2$ were zero, the line would be vertical and have no slope.

  - id: normal-and-point
    tags: [geometry]
    draw:
      w: vector(3) of one of -3, -2, -1, 1, 2, 3
      p: vector(3) of -2..3
    where: dot(w, p) != 0
    symbols:
      x: vector(3)
    prompt: |
      A plane passes through $p = \var{p}$ at right angles to $w = \var{w}$.
      Give its equation in $x_1$, $x_2$ and $x_3$.
    answer: w1*x1 + w2*x2 + w3*x3 = dot(w, p)
    hints:
      - If $x$ is in the plane, the step $x - p$ is at right angles to $w$.
      - Expand $w \cdot (x - p) = 0$.
    mistakes:
      - answer: w1*x1 + w2*x2 + w3*x3 + dot(w, p) = 0
        feedback: Try $p$ in your equation. The constant has the wrong sign.
      - answer: w1*x1 + w2*x2 + w3*x3 = 0
        feedback: That plane faces the right way, but passes through the origin and misses $p$.
    solution:
      - line: w1*(x1 - p1) + w2*(x2 - p2) + w3*(x3 - p3) = 0
        reason: Write out $w \cdot (x - p) = 0$.
      - line: \var{w1*x1 + w2*x2 + w3*x3} = \var{dot(w, p)}
        reason: Collect the constants on the right.
    explanation: |
      The equation $w \cdot (x - p) = 0$ is a perceptron's boundary with $b = -w \cdot p$, which is
      $\var{-dot(w, p)}$ here. The weights are the plane's normal vector.

  - id: place-the-boundary
    tags: [geometry]
    draw:
      u: vector(2) of one of -3, -2, 2, 3, 4
      p: vector(2) of one of -3, -1, 1, 2, 4
    where: dot(u, p) != 0
    prompt: The weights are fixed at $w = \var{u}$, so the boundary can slide but not turn.
    parts:
      - id: point
        prompt: Which bias makes it pass through $\var{p}$?
        answer: -dot(u, p)
        hints:
          - A point is on the boundary when its score is zero.
        mistakes:
          - answer: dot(u, p)
            feedback: The bias has to cancel the weighted sum, so it takes the opposite sign.
        solution:
          - line: -(u1*p1 + u2*p2)
            reason: The bias must cancel the weighted sum.
          - line: \var{-dot(u, p)}
      - id: origin
        prompt: Which bias makes it pass through the origin?
        answer: 0
        hints:
          - What is the weighted sum at $(0, 0)$?
        mistakes:
          - answer: -u1 - u2
            feedback: That puts it through $(1, 1)$. At the origin every input is zero.
    explanation: |
      The boundary passes through $p$ just when $b = -w \cdot p$. So a unit with no bias is tied to
      the origin, whatever its weights.

  - id: why-perpendicular
    tags: [geometry]
    prompt: Put these lines in order, to prove that $w$ is perpendicular to the boundary.
    order:
      - Take any two points $p$ and $q$ of the boundary.
      - Both score zero, so $w \cdot p + b = w \cdot q + b$.
      - The bias cancels, which leaves $w \cdot (p - q) = 0$.
      - So $w$ is at right angles to every direction within the boundary.
    explanation: |
      Every direction within the boundary is a difference of two of its points. The bias drops out
      of such a difference, which is why it has no say in the boundary's direction.

  - id: offset
    tags: [geometry]
    draw:
      w: one of (3, 4), (-4, 3), (6, -8), (5, 12), (-3, -4), (8, 6)
      b: one of -20, -15, -10, -5, 5, 10, 15, 20
    prompt: |
      A perceptron has $w = \var{w}$ and $b = \var{b}$. Starting at the origin, how far must you
      walk in the direction of $w$ to reach its boundary? Walking backwards counts as negative.
    answer: -b/norm(w)
    hints:
      - After walking a length $t$ you are at $t w/\lVert w \rVert$. What is the score there?
    mistakes:
      - answer: b/norm(w)
        feedback: The origin scores $b$. Walking along $w$ raises the score, and it has to reach zero.
      - answer: -b
        feedback: Each unit of length changes the score by $\lVert w \rVert$, not by $1$.
      - answer: -b/norm(w)^2
        feedback: That is the multiple of $w$ that you need. Its length is asked for.
    solution:
      - line: -b/sqrt(w1^2 + w2^2)
        reason: The score $t\lVert w \rVert + b$ is zero at $t = -b/\lVert w \rVert$.
      - line: \var{-b/norm(w)}
    explanation: |
      The offset is $-b/\lVert w \rVert$, and here $\lVert w \rVert = \var{norm(w)}$. A negative bias
      puts the boundary ahead of the origin along $w$, and a positive one puts it behind.

  - id: zero-weights
    tags: [geometry]
    prompt: What does a perceptron do if every weight is $0$ and the bias is $2$?
    choices:
      - right: It gives every input class $+1$, and has no boundary.
      - wrong: It splits the inputs along a hyperplane through the origin.
        feedback: Is there any input whose score is zero?
      - wrong: It splits the inputs along a hyperplane $2$ from the origin.
        feedback: The offset is $-b/\lVert w \rVert$, which cannot be formed here.
      - wrong: It finds that every input is on the boundary.
        feedback: That would need the bias to be zero as well.
    explanation: |
      Every score is $2$. The equation $w \cdot x + b = 0$ describes a hyperplane only when
      $w \ne 0$, which is why the formulas for distance assume it.

  - id: which-side
    tags: [geometry, distance]
    draw:
      w: vector(2) of one of -2, -1, 1, 2, 3
      x: vector(2) of -3..3
      b: one of -8, -7, -6, 6, 7, 8
    where: dot(w, x)*(dot(w, x) + b) < 0
    prompt: |
      A friend says that $w \cdot x$ tells you which side of the boundary $x$ is on.
      Test that with $w = \var{w}$, $b = \var{b}$ and $x = \var{x}$.
    parts:
      - id: score
        prompt: What is the perceptron's score for $x$?
        answer: dot(w, x) + b
        mistakes:
          - answer: dot(w, x)
            feedback: That is your friend's number. The perceptron adds something to it.
        solution: classify
      - id: when
        prompt: When is your friend's rule right for every input?
        choices:
          - right: When $b = 0$
          - wrong: When $\lVert w \rVert = 1$
            feedback: The length of $w$ scales $w \cdot x$, but cannot make up for a missing term.
          - wrong: When $b > 0$
            feedback: A positive bias can outweigh a negative $w \cdot x$.
          - wrong: Always
            feedback: Compare the signs of $w \cdot x$ and the score in this very example.
    explanation: |
      Here $w \cdot x = \var{dot(w, x)}$ but the score is $\var{dot(w, x) + b}$. The dot product
      alone measures from the parallel line through the origin, not from the boundary.

  - id: point-distance
    tags: [distance]
    draw:
      w: one of (3, 4), (4, -3), (-3, 4), (6, 8), (5, -12), (-8, 6)
      x: vector(2) of -4..4
      b: one of -7, -5, -2, -1, 1, 3, 4, 6
    let:
      z: dot(w, x) + b
    where: z < 0
    prompt: How far is $x = \var{x}$ from the boundary with $w = \var{w}$ and $b = \var{b}$?
    answer: abs(z)/norm(w)
    tolerance: 0.005
    hints:
      - The score is the distance, apart from its sign and a scale that depends on $w$.
    mistakes:
      - answer: z/norm(w)
        feedback: That is the signed distance. A distance is never negative.
        credit: 0.5
      - answer: abs(z)
        feedback: That is the size of the score. Divide by the length of $w$.
      - answer: abs(z)/norm(w)^2
        feedback: Take the square root when you find the length of $w$.
      - answer: abs(dot(w, x))/norm(w)
        feedback: The bias belongs in the score.
    solution: distance
    explanation: |
      The score is $\var{z}$ and $\lVert w \rVert = \var{norm(w)}$. The score's sign gives the side,
      and its size over $\lVert w \rVert$ gives the distance.

  - id: distance-formula
    tags: [distance]
    symbols:
      w: vector
      x: vector
      b: real
    assume: norm(w) > 0
    prompt: |
      Give a formula for the distance from a point $x$ to the hyperplane with weights $w \ne 0$ and
      bias $b$, in any dimension.
    answer: result(distance)
    hints:
      - Each unit of length along $w$ changes the score by $\lVert w \rVert$, typed `norm(w)`.
    mistakes:
      - answer: (dot(w, x) + b)/norm(w)
        feedback: That is the signed distance, which is negative on one side.
        credit: 0.5
      - answer: abs(dot(w, x) + b)
        feedback: Doubling $w$ and $b$ would double that, though the hyperplane would not move.
      - answer: abs(dot(w, x))/norm(w)
        feedback: That leaves out the bias, so it is right only if $b = 0$.
      - answer: abs(dot(w, x) + b)/norm(w)^2
        feedback: That is the multiple of $w$ that takes you there. Its length is asked for.
    solution: distance
    explanation: |
      The shortest way to a hyperplane runs along its normal. You must undo a score of
      $w \cdot x + b$, at a rate of $\lVert w \rVert$ for each unit of length.

  - id: step-to-the-boundary
    tags: [distance]
    symbols:
      w: vector
      x: vector
      b: real
    assume: norm(w) > 0
    prompt: |
      Derive the step to the boundary. For which number $t$ does the point $x - t w$ lie on the
      hyperplane with weights $w \ne 0$ and bias $b$?
    answer: (dot(w, x) + b)/norm(w)^2
    hints:
      - Set the point's score to zero, as $w \cdot (x - t w) + b = 0$.
      - Expand the bracket, and use $w \cdot w = \lVert w \rVert^2$.
      - Solve $w \cdot x - t\lVert w \rVert^2 + b = 0$ for $t$.
    mistakes:
      - answer: (dot(w, x) + b)/norm(w)
        feedback: That is the signed distance. It would be $t$ only if $w$ had length $1$.
      - answer: -(dot(w, x) + b)/norm(w)^2
        feedback: The point is $x - t w$, so the minus sign is there already.
    solution:
      - line: (dot(w, x) + b)/dot(w, w)
        reason: Solve $w \cdot x - t(w \cdot w) + b = 0$ for $t$.
      - line: (dot(w, x) + b)/norm(w)^2
        reason: Use $w \cdot w = \lVert w \rVert^2$.
    explanation: |
      The step $t w$ is $\lvert t \rvert$ times as long as $w$. One factor of $\lVert w \rVert$
      cancels, and what remains is the formula for the distance.
      For the whole derivation, run `derive show distance`.

  - id: nearest-point
    tags: [distance]
    draw:
      w: vector(2) of one of -2, -1, 1, 2
      foot: vector(2) of -3..3
      t: one of -2, -1, 1, 2
    let:
      x: foot + t*w
      b: -dot(w, foot)
    prompt: |
      Which point of the boundary with $w = \var{w}$ and $b = \var{b}$ is nearest to $x = \var{x}$?
    answer: foot
    hints:
      - Leave $x$ along the normal, so that the point is $x - t w$ for some number $t$.
      - Its score must be zero, which gives $t = (w \cdot x + b)/\lVert w \rVert^2$.
    mistakes:
      - answer: x + t*w
        feedback: That step leads away from the boundary. Go the other way.
      - answer: x - t*norm(w)^2*w
        feedback: That overshoots. Divide the score by $\lVert w \rVert^2$ before you step.
      - answer: t*w
        feedback: That is the step from the boundary to $x$. Subtract it from $x$.
    solution: distance
    explanation: |
      It is the foot of the perpendicular, $x - t w$ with $t = \var{t}$. Any other point of the
      boundary adds a sideways step, and by Pythagoras is further away.

  - id: two-margins
    tags: [margins]
    draw:
      w: one of (3, 4), (4, -3), (-6, 8), (-3, -4), (8, 6)
      x: vector(2) of -3..3
      b: one of -4, -3, -1, 1, 2, 5
      y: one of -1, 1
    let:
      z: dot(w, x) + b
    where: z != 0 and (y < 0 or z < 0)
    prompt: |
      A perceptron has $w = \var{w}$ and $b = \var{b}$. The example $x = \var{x}$ has the label
      $y = \var{y}$.
    parts:
      - id: functional
        prompt: What is the example's functional margin?
        answer: y*z
        hints:
          - It is the label times the score.
        mistakes:
          - answer: -y*z
            feedback: A margin is positive when the label and the score agree, and negative when not.
          - answer: y*dot(w, x) + b
            feedback: The label multiplies the whole score, bias included.
        solution:
          - line: y*(w1*x1 + w2*x2 + b)
            reason: Multiply the score by the label.
          - line: \var{y*z}
      - id: geometric
        prompt: And its geometric margin?
        answer: functional/norm(w)
        hints:
          - Turn the functional margin into a length.
        mistakes:
          - answer: y*z/norm(w)^2
            feedback: Take the square root when you find the length of $w$.
          - answer: -y*z/norm(w)
            feedback: The two margins always have the same sign.
    solution: margins
    explanation: |
      The functional margin $y(w \cdot x + b)$ is positive when the example is on its own side.
      Dividing by $\lVert w \rVert$ gives its distance from the boundary, negative if it is misplaced.

  - id: rescale
    tags: [margins]
    draw:
      k: 2..5
      length: 2..4
      gap: 2..6
    prompt: |
      An example has functional margin $\var{gap*length}$ and geometric margin $\var{gap}$.
      Now multiply both $w$ and $b$ by $\var{k}$.
    parts:
      - id: functional
        prompt: What is its functional margin now?
        answer: k*gap*length
        hints:
          - What happens to the score $w \cdot x + b$?
        mistakes:
          - answer: gap*length
            feedback: The boundary has not moved, but every score has changed.
          - answer: k^2*gap*length
            feedback: Each term of the score is multiplied just once.
        solution:
          - line: k*\var{gap*length}
            reason: The score grows by the same factor.
          - line: \var{k*gap*length}
      - id: geometric
        prompt: And its geometric margin?
        answer: gap
        hints:
          - Has either the point or the boundary moved?
        mistakes:
          - answer: k*gap
            feedback: The length of $w$ has grown by the same factor as the score.
          - answer: gap/k
            feedback: The score has grown by the same factor as the length of $w$.
        solution:
          - line: (k*\var{gap*length})/(k*length)
            reason: The functional margin and $\lVert w \rVert$ both grow by that factor.
          - line: \var{gap}
    explanation: |
      A functional margin can be made as large as you like without changing one prediction. Only
      the geometric margin says how safely an example is classified.

  - id: margin-formula
    tags: [margins]
    symbols:
      w: vector
      x: vector
      b: real
      y: '{-1, 1}'
    assume: norm(w) > 0
    prompt: |
      Give a formula for the geometric margin of an example $x$ with label $y = \pm 1$, under weights
      $w \ne 0$ and bias $b$.
    answer: y*(dot(w, x) + b)/norm(w)
    hints:
      - Start from the signed distance, and make it positive when the example is on its own side.
    mistakes:
      - answer: y*(dot(w, x) + b)
        feedback: That is the functional margin, which grows when $w$ and $b$ are scaled up.
      - answer: abs(dot(w, x) + b)/norm(w)
        feedback: That is the distance. A margin is negative for an example on the wrong side.
      - answer: (dot(w, x) + b)/norm(w)
        feedback: That is negative for a correctly classified example of class $-1$. Use the label.
    explanation: |
      The label turns "which side" into "right or wrong", and $\lVert w \rVert$ turns a score into
      a length.
      For the whole derivation, run `derive show margins`.

  - id: margin-of-a-set
    tags: [margins]
    draw:
      w: one of (3, 4), (4, 3)
      b: one of -2, -1, 1, 2
      p: vector(2) of -1..2
      q: vector(2) of 0..3
      r: vector(2) of -3..0
    let:
      zp: dot(w, p) + b
      zq: dot(w, q) + b
      zr: dot(w, r) + b
    where: zp > 0 and zq > zp and zr < 0
    prompt: |
      The boundary with $w = \var{w}$ and $b = \var{b}$ separates $\var{p}$ and $\var{q}$, labelled
      $+1$, from $\var{r}$, labelled $-1$. What is its geometric margin on this data set?
    answer: min(zp, zq, -zr)/norm(w)
    hints:
      - A data set's margin is that of its worst example.
      - The three scores are $\var{zp}$, $\var{zq}$ and $\var{zr}$.
    mistakes:
      - answer: min(zp, zq, -zr)
        feedback: That is the functional margin. Divide by the length of $w$.
      - answer: zr/norm(w)
        feedback: Multiply each score by its label before you look for the smallest.
      - answer: max(zp, zq, -zr)/norm(w)
        feedback: That is the safest example. The margin is set by the one nearest the boundary.
    solution:
      - line: min(zp, zq, -zr)/sqrt(w1^2 + w2^2)
        reason: Take the least of label times score, over $\lVert w \rVert$.
      - line: \var{min(zp, zq, -zr)/5}
    explanation: |
      The examples' margins are $\var{zp/5}$, $\var{zq/5}$ and $\var{-zr/5}$. The smallest is how
      far the boundary is from its nearest example.
