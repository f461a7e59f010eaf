throw new Error("broken script");
