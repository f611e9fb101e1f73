# Which thing each mask of the Object Segmentation Database shows, as FRAME:LABEL, where l2 is
# learn2 and t2 is test2. Model-labelled from the pictures; masks that left doubt are not listed.
# Each thing has the plain name by which it is looked for.
muesli:
  called: box
  seen: l2:1 l3:1 l4:1 l11:1 l12:1 l13:1 l14:1 l15:2 l16:2 l17:2 l18:1 l19:2 l20:2 l21:3 l22:2 l23:3 l24:1 l29:1 t0:1 t2:1 t8:1 t10:2 t16:2 t22:1 t50:6 t52:7 t54:6 t60:5 t62:7 t64:11
toppas:
  called: cereal box
  seen: l2:2 l3:2 l4:2 l6:2 l7:1 l8:1 l9:2 l10:2 l12:2 l13:3 l14:2 l15:3 l16:3 l21:2 l22:3 l23:2 l24:2 l27:1 l28:2 l31:2 l32:1 t12:1 t24:2 t26:2 t28:1 t62:8 t64:15
weetabix:
  called: box
  seen: l17:1 l18:2 l19:1 l20:1 l21:1 l22:1 l23:1 l28:1 l29:2 t0:2 t2:2 t4:2 t8:2 t10:1 t12:2 t14:2 t16:1 t18:1 t20:1 t22:3 t50:5 t52:5 t54:4 t60:10 t62:6 t64:8
chocos: {called: cereal, seen: l1:2 l5:1 t6:2 t12:3}
vitalis: {called: cereal box, seen: l25:2 l26:1 t46:4 t48:2}
toffifee: {called: box, seen: l5:2 t26:1 t62:3}
bars: {called: box, seen: t46:5 t48:6 t50:2 t52:3 t54:1}
discs: {called: box, seen: t18:2 t60:3}
tea:
  called: box
  seen: l6:1 l7:2 l8:2 l9:1 l10:1 l11:2 l13:2 l14:3 l15:1 l16:1 t4:1 t14:1 t16:3 t20:2 t22:2 t30:1 t60:13
grey block: {called: block, seen: l30:1 t50:4 t64:3}
crisps: {called: can, seen: l30:2 l31:1 l32:2 l43:1 l44:2 t24:1 t28:2 t30:2 t32:2 t50:7 t52:6}
biscuits:
  called: tin
  seen: l33:1 l34:1 l35:2 l36:1 l37:1 l38:3 l39:1 l40:1 l41:1 l42:1 l43:2 l44:1 t32:1 t34:1 t36:1 t38:2 t40:1 t42:4 t44:1 t46:1 t48:1 t52:1 t60:15
peanuts: {called: can, seen: t34:3 t36:2 t38:1 t40:2 t42:2 t46:2 t48:4}
coffee: {called: can, seen: l43:3 t32:3 t36:3 t38:3 t54:2}
flowered tin: {called: tin, seen: l40:2 l42:2 t34:2 t40:3 t42:3 t44:5 t48:5 t54:5}
yellow pot: {called: container, seen: l33:2 l34:2 l35:1 l36:3 l37:3 l38:4 l39:4 l40:3 l41:2 t60:12}
white bowl: {called: bowl, seen: l33:3 l34:3 l35:3 l36:2 l37:2 t42:1 t60:14}
wooden bowl: {called: bowl, seen: t62:14 t64:4}
printed mug: {called: mug, seen: l33:4 l38:2 l39:3 l44:3 t32:4 t34:5}
plain mug: {called: mug, seen: l33:5 l38:1 l39:2 t34:4 t54:7 t62:2 t64:2}
blue book: {called: book, seen: t50:1 t52:4 t60:2 t62:13 t64:5}
green book: {called: book, seen: t60:8 t62:12 t64:6}
dark book: {called: book, seen: t54:3}
yellow bottle: {called: bottle, seen: t62:1 t64:14}
milk: {called: carton, seen: t62:11 t64:1}
cocoa: {called: carton, seen: t62:5 t64:7}
juice: {called: juice, seen: t60:11}
