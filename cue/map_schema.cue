package policy

// #Map says how a tree is divided into partitions and modules.
#Map: {
	// A tree with fewer source files is one partition.
	smallRepository!: int & >=0
	// A top folder with this many source files is split by its own folders, once.
	largePartition!: int & >=1
	// From this many partitions, the user is told how to narrow the map.
	manyPartitions!: int & >=1
	// A folder with fewer source files folds into its parent.
	moduleFiles!: int & >=1
	// A module with this many source files is divided by its folders, the largest first, …
	splitFiles!: int & >=1
	// … until there are this many modules.
	modules!: int & >=1
	// One of several packages is divided only if it holds this percentage of the code.
	splitShare!: int & >=0 & <=100
	// The most modules in the overview. The rest share one row.
	rows!: int & >=1 & <=10000
	// The most modules that get a page of their own.
	pages!: int & >=0 & <=1000
	// The most key components on a page.
	components!: int & >=1 & <=1000
	// The most dependencies that are drawn.
	edges!: int & >=0 & <=10000
	// Folders that hold code without naming it.
	wrappers!: [...string]
	// Folders that stay with the module around them.
	attached!: [...string]
	// Patterns of the files whose doc comment describes their whole folder, the best first.
	entryFiles!: [...string]
	// Top folders that the map does not mention. Hidden ones never are.
	unlisted!: [...string]
	// Patterns of the files that record architectural decisions, in lower case.
	decisions!: [...string]
	// Patterns of the names, less extensions, that do not tell one file or folder from the next.
	unnamed: [...string]
	// What a module can plainly hold. A thing is named by what its sign captures, or else by its file,
	// which counts for the first kind that it shows, by the first sign that fits.
	// A minor kind is only counted, where a module has no other.
	holdings: [#Name]: {#DetectRow, one!: string, many: *"\(one)s" | string, minor?: bool, when!: [#Sign, ...#Sign]}
	// What code can deal with. The text follows "Deals with", and what a sign captures names the library.
	activities: [#Name]: {#DetectRow, text!: string & !="", when!: [#Sign, ...#Sign]}
	// Patterns of the documents, in lower case, whose lists, tables and trees may say what a folder is for.
	guides: [...string]
	// Patterns of the base types and the methods that say nothing of a type.
	plainBases: [...string]
	plainMembers: [...string]
}
