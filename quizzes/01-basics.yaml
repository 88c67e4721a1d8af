format: 1
id: basics
title: What a perceptron computes
sign_at_zero: -1

questions:
  - id: forward-pass
    tags: [model]
    prompt: Put a perceptron's steps in the order in which it takes them.
    order:
      - Read the inputs
      - Multiply each input by its weight
      - Add up the products and the bias
      - Apply the activation function
    explanation: |
      All that the unit knows about an input is squeezed into one number, the score
      $w \cdot x + b$. The activation comes last and sees nothing else.

  - id: weighted-sum
    tags: [model]
    draw:
      w: vector(3) of one of -4, -3, -2, -1, 1, 2, 3, 4
      x: vector(3) of one of -3, -2, -1, 1, 2, 3
    where: w1*x1 < 0 or w2*x2 < 0 or w3*x3 < 0
    prompt: Work out the weighted sum $w \cdot x$ for $w = \var{w}$ and $x = \var{x}$.
    answer: dot(w, x)
    hints:
      - Multiply matching components, then add the three products.
    mistakes:
      - answer: abs(w1*x1) + abs(w2*x2) + abs(w3*x3)
        feedback: A product of a positive and a negative number is negative, and lowers the sum.
      - answer: (w1 + w2 + w3)*(x1 + x2 + x3)
        feedback: Multiply first and add afterwards. Each weight meets only its own input.
    solution:
      - line: w1*x1 + w2*x2 + w3*x3
        reason: Pair each weight with its input.
      - line: \var{w1*x1} + \var{w2*x2} + \var{w3*x3}
        reason: Multiply.
      - line: \var{dot(w, x)}
        reason: Add.
    explanation: |
      The products are $\var{w1*x1}$, $\var{w2*x2}$ and $\var{w3*x3}$. A dot product adds them into
      a single number, here $\var{dot(w, x)}$.

  - id: classify
    tags: [model]
    draw:
      w: vector(2) of one of -3, -2, -1, 1, 2, 3
      x: vector(2) of -4..4
      b: one of -5, -4, -3, -2, 2, 3, 4, 5
    let:
      z: dot(w, x) + b
    where: abs(z) > 1
    prompt: A perceptron has $w = \var{w}$ and $b = \var{b}$. Its input is $x = \var{x}$.
    parts:
      - id: score
        prompt: What is the score $w \cdot x + b$?
        answer: z
        mistakes:
          - answer: dot(w, x)
            feedback: That is $w \cdot x$ alone. The bias is still to be added.
          - answer: dot(w, x) - b
            feedback: Add the bias with the sign that it has.
        solution:
          - line: w1*x1 + w2*x2 + b
            reason: Pair each weight with its input, and add the bias.
          - line: \var{z}
      - id: class
        prompt: Which class does it predict, $+1$ or $-1$?
        answer: sign(score)
        mistakes:
          - answer: -sign(z)
            feedback: A positive score means $+1$, and a negative score $-1$.
          - answer: z
            feedback: That is the score. The class is its sign.
        solution: classify
    explanation: |
      The score is $\var{z}$. The sign function keeps the side of the boundary that the input is
      on, and forgets how far from it.

  - id: recipe
    tags: [model]
    prompt: Think of a perceptron as a cook. Match each part of it with its place in the kitchen.
    match:
      The inputs: The ingredients on the shelf
      The weights: The amounts in the recipe
      The weighted sum: The soup, once all is stirred in
      The bias: The stock that every pot starts with
      The activation: The verdict after tasting
    explanation: |
      The bias is the one contribution that does not depend on the input. The picture has limits:
      a weight can be negative, and in a deeper layer the ingredients are other cooks' dishes.

  - id: negative-weight
    tags: [model]
    draw:
      w1: 2..5
      w2: -5..-2
      b: 1..5
      k: 2..4
    prompt: |
      A perceptron's score is $\var{w1} x_1 - \var{-w2} x_2 + \var{b}$. By how much does the score
      change when $x_2$ rises by $\var{k}$ and $x_1$ stays put? A fall counts as negative.
    answer: w2*k
    hints:
      - Only one of the three terms changes.
    mistakes:
      - answer: -w2*k
        feedback: The weight on $x_2$ is negative, so more of $x_2$ means a lower score.
      - answer: w2*k + b
        feedback: The bias is there both before and after, so it is no part of the change.
      - answer: w2
        feedback: That is the change for a rise of $1$.
    solution:
      - line: w2*k
        reason: Multiply the weight of $x_2$ by the rise.
      - line: \var{w2*k}
    explanation: |
      A weight is the change in the score for each unit of its input. A negative weight makes its
      input count against class $+1$.

  - id: count-parameters
    tags: [model]
    draw:
      rows: 3..12
      columns: 4..12
    prompt: |
      A perceptron takes one input from each pixel of an image $\var{rows}$ pixels high and
      $\var{columns}$ wide. How many numbers does it have to learn?
    answer: rows*columns + 1
    hints:
      - Count the weights. Is anything else learned?
    mistakes:
      - answer: rows*columns
        feedback: Those are the weights. One more number is learned.
      - answer: 2*rows*columns
        feedback: The whole unit shares one bias. There is not one for each input.
    solution:
      - line: rows*columns + 1
        reason: Count a weight for each pixel, and one bias.
      - line: \var{rows*columns + 1}
    explanation: |
      With $D$ inputs there are $D$ weights and one bias. The inputs are data and the activation is
      fixed, so neither is learned.

  - id: formula
    tags: [model]
    symbols:
      w: vector
      x: vector
      b: real
    prompt: |
      Write the output $\hat{y}$ of a hard perceptron with weights $w$, bias $b$ and input $x$.
      It should hold for any number of inputs. A score of exactly $0$ goes to class $-1$.
    answer: sign(dot(w, x) + b)
    hints:
      - Type a dot product as `w.x` and the sign function as `sign(...)`.
    mistakes:
      - answer: dot(w, x) + b
        feedback: That is the score. A hard perceptron turns it into $+1$ or $-1$.
      - answer: sign(dot(w, x)) + b
        feedback: The bias goes in before the sign is taken.
      - answer: sign(dot(w, x))
        feedback: With no bias, the boundary could never leave the origin.
      - answer: -sign(-dot(w, x) - b)
        feedback: That sends a score of $0$ to class $+1$, as some books do. Here it goes to $-1$.
        credit: 0.5
    explanation: |
      The formula maps each point of the input space $\mathbb{R}^D$ to one of the two labels $+1$
      and $-1$. Written out, the dot product is $w_1 x_1 + \dots + w_D x_D$.

  - id: tie
    tags: [model]
    draw:
      w: vector(2) of one of -3, -1, 2, 3
      x: vector(2) of one of -2, -1, 1, 3
    let:
      b: -dot(w, x)
    where: b != 0
    prompt: |
      Two textbooks classify $x = \var{x}$ with $w = \var{w}$ and $b = \var{b}$.
    parts:
      - id: strict
        prompt: The first outputs $+1$ if the score is above $0$, and $-1$ otherwise. What does it get?
        answer: sign(dot(w, x) + b)
        hints:
          - Work out the score, then read the rule to the letter.
        mistakes:
          - answer: 0
            feedback: That is the score. The output is always one of the two classes.
          - answer: 1
            feedback: Check the score. Is it really above $0$?
        solution:
          - line: sign(w1*x1 + w2*x2 + b)
            reason: Put in the values.
          - line: -1
            reason: The score is $0$, which is not above $0$.
      - id: inclusive
        sign_at_zero: 1
        prompt: The second outputs $-1$ if the score is below $0$, and $+1$ otherwise. What does it get?
        answer: sign(dot(w, x) + b)
        mistakes:
          - answer: 0
            feedback: That is the score. The output is always one of the two classes.
          - answer: -1
            feedback: Check the score. Is it really below $0$?
        solution:
          - line: sign(w1*x1 + w2*x2 + b)
            reason: Put in the values.
          - line: 1
            reason: The score is $0$, which is not below $0$.
    explanation: |
      The score is $0$, and $\operatorname{sign}(0)$ is a matter of convention. The two books agree
      everywhere except on the boundary. Many software libraries return $0$ there, which is no class.

  - id: threshold
    tags: [model]
    draw:
      w: vector(2) of 2..5
      theta: 2..9
    prompt: |
      A neuron fires when $\var{w1} x_1 + \var{w2} x_2$ is greater than the threshold $\var{theta}$.
      A perceptron with $w = \var{w}$ is to output $+1$ for just the same inputs. What is its bias?
    answer: -theta
    hints:
      - Rearrange the condition so that it compares something with zero.
    mistakes:
      - answer: theta
        feedback: A higher threshold makes firing harder, but a higher bias makes it easier.
    explanation: |
      The condition $w \cdot x > \theta$ is the same as $w \cdot x - \theta > 0$, so the bias is the
      threshold with its sign changed.

  - id: tipping-point
    tags: [model]
    draw:
      w: vector(2) of one of -3, -2, 2, 4
      k: one of -2, -1, 1, 3
      b: one of -5, -1, 3
    where: w1*k + b != 0
    prompt: |
      A perceptron has $w = \var{w}$ and $b = \var{b}$. Hold $x_1$ at $\var{k}$ and let $x_2$ vary.
      At what value of $x_2$ does the output flip?
    answer: -(w1*k + b)/w2
    let:
      p: (k, -(w1*k + b)/w2)
    hints:
      - The output flips where the score passes through zero.
      - Solve $\var{w1*k + b} + \var{w2} x_2 = 0$.
    mistakes:
      - answer: (w1*k + b)/w2
        feedback: A term changes sign when it crosses to the other side of the equation.
      - answer: -w1*k/w2
        feedback: The bias is part of the score too.
    solution:
      - line: -(w1*k + b)/w2
        reason: Set the score to zero, and solve for $x_2$.
      - line: \var{p2}
    explanation: |
      A hard perceptron changes its mind all at once, where the score is zero. The point $\var{p}$
      is on its decision boundary.

  - id: predict-a-number
    tags: [regression]
    draw:
      w: vector(2) of 2..6
      x: vector(2) of 2..9
      c: 3..10
    where: w1 != w2 and x1 != x2
    prompt: |
      A unit with no activation estimates a delivery's time in minutes, from its length in
      kilometres and its number of stops, in that order. It has $w = \var{w}$ and $b = \var{c}$.
    parts:
      - id: minutes
        prompt: How many minutes does it predict for $\var{x1}$ kilometres with $\var{x2}$ stops? Leave out the unit.
        answer: dot(w, x) + c
        mistakes:
          - answer: dot(w, x)
            feedback: The bias is a fixed time that every delivery takes.
          - answer: 1
            feedback: There is no sign function here. The score is the prediction.
          - answer: w1*x2 + w2*x1 + c
            feedback: The first weight goes with the kilometres, the second with the stops.
        solution:
          - line: w1*x1 + w2*x2 + c
            reason: The prediction is the score.
          - line: \var{dot(w, x) + c}
      - id: extra
        prompt: How many minutes does one more stop add?
        answer: w2
        mistakes:
          - answer: w2 + c
            feedback: The bias is counted once, however many stops there are.
          - answer: w1
            feedback: That is the time for one more kilometre.
    explanation: |
      In regression a weight is a slope: what one more unit of its input adds. The bias is the intercept,
      the prediction when every input is zero. With one input this is the school line $y = mx + c$.

  - id: fit-a-line
    tags: [regression]
    draw:
      m: one of -3, -2, 2, 3, 4
      c: one of -4, -3, -1, 1, 2, 5
      p: 1..3
      gap: 2..3
    let:
      q: p + gap
    prompt: |
      A unit with one input and no activation outputs $w x + b$. It gives $\var{m*p + c}$ at
      $x = \var{p}$, and $\var{m*q + c}$ at $x = \var{q}$.
    parts:
      - id: weight
        prompt: What is its weight?
        answer: m
        hints:
          - The weight is the slope of the line through the two points.
        mistakes:
          - answer: m*gap
            feedback: That is the whole rise. Divide it by the change in $x$.
          - answer: 1/m
            feedback: A slope is the change in output over the change in input.
        solution:
          - line: (\var{m*q + c} - \var{m*p + c})/(q - p)
            reason: Divide the rise by the run.
          - line: m
      - id: bias
        prompt: What is its bias?
        answer: m*p + c - weight*p
        hints:
          - Put one of the points and your weight into $w x + b$.
        mistakes:
          - answer: m*p + c
            feedback: The bias is the output at $x = 0$, not at the first point given.
        solution:
          - line: \var{m*p + c} - m*p
            reason: Take $w x$ away from the output at the first point.
          - line: \var{c}
    explanation: |
      Two points fix a line. The weight is its slope, $\var{m}$, and the bias is its height at
      $x = 0$, which is $\var{c}$.

  - id: name-the-measure
    tags: [regression]
    prompt: |
      Training needs one number that says how badly the present weights and bias fit the examples,
      such as the sum of the squared errors. What is a function that gives this number called?
    term:
      - loss function
      - loss
      - a loss function
      - the loss function
      - cost function
      - cost
      - error function
      - objective function
    hints:
      - Training tries to make it small. In business it is the opposite of a profit.
    mistakes:
      - answer: activation function
        feedback: That turns a score into an output, and never sees the right answer.
    explanation: |
      The examples are fixed, so the loss depends only on $w$ and $b$. To train is to search for
      values that make it small.

  - id: kind-of-model
    tags: [model]
    prompt: Which of these describe a perceptron with the sign activation?
    choices:
      - right: It is a binary classifier.
      - right: It is a linear classifier.
      - right: It is discriminative, going straight from an input to a label.
      - wrong: It is generative, modelling how each class's inputs arise.
        feedback: It holds a boundary and nothing more, so it could not make up a typical input.
      - wrong: It reports how probable its answer is.
        feedback: Its output is only ever $+1$ or $-1$.
    explanation: |
      It chooses between two classes by the sign of a linear score. A discriminative model learns
      where the classes part, and not what their members look like.

  - id: spaces
    tags: [model]
    prompt: Match each space with what it holds, for a hard perceptron with $n$ inputs.
    match:
      Input space: Feature vectors with $n$ components
      Output space: The labels $+1$ and $-1$
      Hypothesis space: One classifier for each choice of $w$ and $b$
    distractors:
      - The examples that are labelled wrongly
    explanation: |
      The model maps the input space, also called the feature space, to the output space. Learning
      is a search of the hypothesis space, which holds every linear classifier on those features.

  - id: history
    tags: [model]
    prompt: |
      Rosenblatt's perceptron of 1958 is often confused with the older McCulloch-Pitts neuron.
      What did the perceptron add?
    choices:
      - right: Weights that are learned from examples
      - wrong: A threshold that decides whether to fire
        feedback: The older neuron already fired at a threshold.
      - wrong: A smooth activation that gives a gradient
        feedback: Rosenblatt's unit was a hard one.
      - wrong: Nothing, as they are two names for one model
        feedback: The names are often swapped, but one of the two models cannot improve with practice.
    explanation: |
      The McCulloch-Pitts neuron has binary inputs and is wired by hand. The perceptron keeps its
      threshold, and adds real-valued weights with a rule for learning them.
